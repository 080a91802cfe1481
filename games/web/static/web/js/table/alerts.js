// What interrupts play: a pause, a bot in your seat, your own end, or a player who has gone quiet.

import { api } from "../api.js";
import { $, $$, oneAtATime } from "../dom.js";
import { _ } from "../words.js";

// Longer than the server asks a host to wait, so that the button works when it appears.
const QUIET_MS = 30_000;
let match, timer, timed;

export const isHosting = ({ status, host, you }) => status === "playing" && host === you?.seat;
export const isAmongFriends = (match) => isHosting(match) && match.visibility === "private";

export const mayHandOver = ({ seat, alive, player, stand_in: standIn }, match) =>
  isAmongFriends(match) && !match.rated && alive && Boolean(player) && !standIn && seat !== match.you.seat;

export const handOver = (seat) => api("POST", `matches/${match.id}/seats/${seat}/stand-in`);

export function showAlerts(shown) {
  match = shown;
  const { status, paused_by: pausedBy, seats, you } = match;
  $("#paused").hidden = !pausedBy || status !== "playing";
  $("#paused p").textContent = pausedBy === "host" ? _("The host has paused the match.") : _("A moderator has paused the match.");
  $("#paused button").hidden = pausedBy !== "host" || !isHosting(match);

  const mine = seats[you?.seat];
  $("#stood-in").hidden = !(status === "playing" && mine?.alive && mine.stand_in);
  $("#stood-in button").hidden = mine?.stand_in === "moderator";
  $("#out").hidden = !(status === "playing" && mine?.alive === false);
  watchForSilence();
}

/** With no clock, one player who has walked off would hold up the whole party. */
function watchForSilence() {
  const { table, seats, pace, clock, prompt, paused_by: paused } = match;
  const late = pace === "live" && !clock.turn && !paused
    && table.waiting_on.map((seat) => seats[seat]).find((seat) => mayHandOver(seat, match));
  const wait = late && `${prompt} ${late.seat}`;
  if (wait === timed) return;
  timed = wait;
  clearTimeout(timer);
  $("#quiet").hidden = true;
  if (!late) return;
  $("#quiet p").textContent = _("%(name)s has gone quiet.", late);
  $("#quiet button").onclick = oneAtATime(() => handOver(late.seat));
  timer = setTimeout(() => ($("#quiet").hidden = false), QUIET_MS);
}

for (const button of $$("[data-act]")) {
  button.onclick = oneAtATime(() => api("POST", `matches/${match.id}/${button.dataset.act}`));
}
