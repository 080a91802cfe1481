// After a move in a match over days: the offer of reminders, and then the next match that waits.

import { api } from "../api.js";
import { $, oneAtATime, toast } from "../dom.js";
import { recall, remember } from "../memory.js";
import "../share.js";
import { _, ngettext } from "../words.js";
import { announce } from "./story.js";
import { tastes } from "./tastes.js";

const PAUSE_MS = 3500;
const banner = $("#onward");
const offer = $("#reminders");
let handled, timer;

function stay() {
  clearTimeout(timer);
  $("button", banner).hidden = true;
}

/** `move` tells one of the player's moves from the next. */
export async function goOnFrom({ id, pace, status, table, seats, you }, move) {
  if (pace === "live") return;
  // A bot answers within moments, and the turn may come straight back.
  const soonBack = table.waiting_on.some((seat) => seat === you.seat || !seats[seat].player || seats[seat].stand_in);
  if (soonBack) {
    stay();
    banner.hidden = true;
  }
  if (soonBack || handled === move) return;
  handled = move;
  if (status === "playing") await offerReminders();

  const { results } = await api("GET", "matches?waiting=true");
  const waiting = results.filter((other) => other.id !== id && other.pace !== "live");
  if (!waiting.length) return status === "playing" && toast(_("All caught up. No match is waiting for you."), "success");
  const link = $("a", banner);
  link.href = `/m/${waiting[0].id}`;
  $("p", banner).textContent = ngettext("%(count)s more match waits for you.", "%(count)s more matches wait for you.", waiting.length);
  announce($("p", banner).textContent);
  banner.hidden = false;
  stay();
  const busy = $("dialog[open], .drawer:popover-open");
  // An ending is worth staying for.
  if (!tastes.advance || busy || status !== "playing" || !seats[you.seat].alive) return;
  $("button", banner).hidden = false;
  timer = setTimeout(() => link.click(), PAUSE_MS);
}

function offerReminders() {
  const { player } = document.body.dataset;
  if (recall("offered") === player) return;
  remember("offered", player);
  offer.showModal();
  return new Promise((resolve) => (offer.onclose = resolve));
}

// Whoever starts doing something here means to stay.
addEventListener("click", stay);
addEventListener("keydown", stay);

$("#by-mail")?.addEventListener("submit", oneAtATime(async ({ target: form }) => {
  const email = form.elements.email.value;
  await api("PUT", "me/address", { email });
  $(".help", form).textContent = _("Follow the link that we sent to %(email)s, and reminders begin.", { email });
}));

$("#make-link")?.addEventListener("click", oneAtATime(async () => {
  $("#guest-link").value = (await api("POST", "me/link")).url;
  $("#made-link").hidden = false;
  $("#guest-link").focus();
}));
