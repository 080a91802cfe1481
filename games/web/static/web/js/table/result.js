// The end: places, and a rematch.

import { api } from "../api.js";
import { $, $$, el, leaveFor, oneAtATime } from "../dom.js";
import { icon, portrait } from "../pieces.js";
import { accept, addSalt, host } from "../seating.js";
import { _ } from "../words.js";

const frame = $("#result");
let match;

export function showResult(shown) {
  const justEnded = match?.status === "playing";
  match = shown;
  const { status, seats, you, rematch } = match;
  if (status === "playing") return;
  const winner = status === "finished" && seats.find(({ place }) => place === 1);
  $("#winner").dataset.portrait = winner ? winner.seat : 3;
  $("#verdict").textContent = !winner ? _("The match was cancelled")
    : winner.seat === you?.seat ? _("You win!") : _("%(name)s wins", winner);
  $("#places").replaceChildren(...(winner ? seats.toSorted((a, b) => a.place - b.place).map(placing) : []));
  $(".menu", frame).hidden = !winner;
  if (you) $("#rematch span").textContent = rematch ? _("Join the rematch") : _("Rematch");
  for (const each of $$("#rug, #prompt, #recap")) each.hidden = true;
  frame.hidden = false;
  if (justEnded) $(".result", frame).focus();
}

function placing({ seat, name, place }) {
  const onclick = () => $(`.seat[data-seat="${seat}"]`).click();
  return el("li", {},
    el("button", { onclick },
      el("span", { class: "place" }, place),
      portrait(seat),
      el("bdi", {}, name),
      seat === match.you?.seat && el("span", { class: "badge sun" }, _("you")),
      icon(place === 1 ? "crown" : "skull"),
    ),
  );
}

/** The server's own rematch is dealt the moment that it is full, which would leave no time to salt. */
async function playAgain() {
  const { id, seats, you, rematch, rules, pace, clock, visibility, chat, first } = match;
  const others = seats.filter(({ seat }) => seat !== you.seat);
  if (others.every(({ bot, player }) => bot && !player)) {
    return host({ rules, pace, clock, visibility, chat, first, seats: seats.length, bots: others.map(({ bot }) => bot) });
  }
  const invitation = rematch && (await api("GET", "invitations")).results.find((each) => each.match === rematch);
  if (invitation) return accept(invitation);
  const next = await api("POST", `matches/${id}/rematch`);
  await addSalt(next);
  await leaveFor(`/m/${next.id}`);
}

$("#rematch")?.addEventListener("click", oneAtATime(playAgain));
