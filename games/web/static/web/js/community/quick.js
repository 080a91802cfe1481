// Asking for a table, and waiting for it.

import { api } from "../api.js";
import { $, $$, el, given, leaveFor, oneAtATime, toast } from "../dom.js";
import { signIn } from "../guest.js";
import { recall, remember } from "../memory.js";
import { _ } from "../words.js";

const POLL_MS = 1000;
const form = $("#wish");
const { most_seats: mostSeats, tickets } = given("quick");

// By pace, the ticket that is waiting and its card.
const held = new Map();

const radio = (name, value) => $(`[name="${name}"][value='${JSON.stringify(value)}']`, form);
const answers = () => Object.fromEntries($$(":checked", form).map((each) => [each.name, JSON.parse(each.value)]));

function explain() {
  const most = mostSeats[answers().preset];
  for (const each of form.seats) each.disabled = each.value > most;
  if (form.seats.value > most) form.seats.value = most;
  for (const question of $$(".question", form)) $(".help", question).textContent = $(":checked", question).dataset.meaning;
}

function newCard(ticket) {
  const card = $("#ticket").content.firstElementChild.cloneNode(true);
  const terms = ["pace", "preset", "rated"].map((name) => radio(name, ticket[name])?.parentElement.textContent);
  $("[data-terms]", card).append(...terms.filter(Boolean).map((text) => el("span", { class: "badge" }, text)));
  for (const note of $$("[data-for]", card)) note.hidden = note.dataset.for !== ticket.pace;
  $("[data-bots]", card).onclick = oneAtATime(async () => show(await api("POST", `quick-match/${ticket.id}/bots`, {})));
  $("[data-leave]", card).onclick = oneAtATime(async () => {
    await api("DELETE", `quick-match/${ticket.id}`);
    drop(ticket.pace);
  });
  return card;
}

function drop(pace) {
  held.get(pace)?.card.remove();
  held.delete(pace);
  form.hidden = held.has("live");
}

function show(ticket) {
  if (ticket.match || held.get(ticket.pace)?.id !== ticket.id) drop(ticket.pace);
  if (ticket.match) return leaveFor(`/m/${ticket.match}`);
  if (!held.has(ticket.pace)) {
    held.set(ticket.pace, { id: ticket.id, card: newCard(ticket) });
    $("#tickets").prepend(held.get(ticket.pace).card);
    $("#tickets h2").focus();
  }
  const { card } = held.get(ticket.pace);
  const found = _("%(waiting)s waiting for a table of %(seats)s", ticket);
  // Rewriting it would have a screen reader say it again every second.
  if ($("[data-found]", card).textContent !== found) $("[data-found]", card).textContent = found;
  const seconds = Math.ceil((new Date(ticket.bots_from) - new Date(ticket.now)) / 1000);
  const offer = ticket.rated ? _("Play bots, unrated") : _("Fill with bots");
  $("[data-bots]", card).disabled = seconds > 0;
  $("[data-bots] span", card).textContent = seconds > 0 ? _("Bots in %(seconds)s s", { seconds }) : offer;
  form.hidden = held.has("live");
}

async function poll() {
  for (const [pace, { id }] of held) {
    if (document.hidden && pace !== "live") continue;
    try {
      const ticket = await api("GET", `quick-match/${id}`);
      if (held.get(pace)?.id === id) show(ticket);
    } catch (problem) {
      if (problem.passing || held.get(pace)?.id !== id) continue;
      drop(pace);
      toast(problem.status === 404 ? _("Your place in the queue has run out.") : problem.message, "warning");
    }
  }
  setTimeout(poll, POLL_MS);
}

form.onchange = explain;
form.onsubmit = oneAtATime(async () => {
  await signIn(form);
  remember("quick", answers());
  await show(await api("POST", "quick-match", answers()));
});

// No one should be seated with a player who has just left the page.
function giveUpPlace() {
  if (held.has("live")) api("DELETE", `quick-match/${held.get("live").id}`, undefined, { keepalive: true });
  drop("live");
}
// Under a service worker, Chromium can lose a request made as late as `pagehide`.
addEventListener("beforeunload", giveUpPlace);
addEventListener("pagehide", giveUpPlace);

const first = { pace: "live", preset: "classic", seats: 2, rated: false, ...recall("quick", {}) };
for (const each of $$(".question input", form)) each.checked = each === radio(each.name, first[each.name]);
explain();
tickets.filter((ticket) => !ticket.match).forEach(show);
poll();
