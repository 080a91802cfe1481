// The menu, the host's controls, and the sheet about one seat.

import { api } from "../api.js";
import { confirmed } from "../confirm.js";
import { $, $$, oneAtATime } from "../dom.js";
import { dispatch } from "../match_stream.js";
import { changeOf, showAnswers } from "../questions.js";
import { _ } from "../words.js";
import { handOver, isAmongFriends, isHosting, mayHandOver } from "./alerts.js";
import { factsAbout } from "./seats.js";

const hosting = $("#hosting form");
let match;

export function showMenu(shown) {
  match = shown;
  const { status, seats, you, clock } = match;
  if (!you) return;
  const holds = {
    alive: status === "playing" && seats[you.seat].alive,
    hosting: isHosting(match),
    pausable: isAmongFriends(match) && !match.paused_by,
  };
  for (const each of $$("[data-when]")) each.hidden = !holds[each.dataset.when];
  showAnswers(hosting, match);
  for (const radio of $$('[data-under="clock"] input', hosting)) {
    radio.disabled = (JSON.parse(radio.value) ?? Infinity) < clock[radio.name];
  }
}

export function openSeat(number, shown) {
  const sheet = $("#seat");
  const seat = shown.seats[number];
  $("h2 bdi", sheet).textContent = seat.name;
  $(".portrait", sheet).dataset.portrait = number;
  $(".seat-facts p", sheet).textContent = `${factsAbout(seat, shown).join(", ")}.`;
  $("#hand-over").hidden = !mayHandOver(seat, shown);
  $("#hand-over").onclick = oneAtATime(async () => {
    await handOver(number);
    sheet.close();
  });
  dispatch("seat", { seat, match: shown });
  sheet.showModal();
}

hosting?.addEventListener("change", async ({ target }) => {
  try {
    await api("PATCH", `matches/${match.id}`, changeOf(target));
  } catch (problem) {
    showMenu(match);
    throw problem;
  }
});

$("#resign")?.addEventListener("click", async () => {
  if (await confirmed(_("Resign?"), _("You are out for good, and your hand is shown."), _("Resign"))) {
    await api("POST", `matches/${match.id}/resign`);
  }
});
