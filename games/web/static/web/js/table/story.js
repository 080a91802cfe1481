// Events in words: the ticker, the log, "since your last move", and the voice of screen readers.

import { api } from "../api.js";
import { $, el } from "../dom.js";
import { portrait } from "../pieces.js";

// The rest would bury these.
const UNTOLD = ["turn_began", "passed", "joined", "left", "settings_changed", "sleep_set", "renamed", "dealt"];
const log = $("#log .story");
const recap = $("#recap");
const told = (event) => !UNTOLD.includes(event.type);

const line = ({ type, seat, text, version }) =>
  el("li", { "data-event": type, "data-version": version }, seat != null && portrait(seat), text);

export function announce(words) {
  const announcer = $("#announcer");
  announcer.append(el("p", {}, words));
  if (announcer.children.length > 20) announcer.firstChild.remove();
}

export function note(event) {
  if (!told(event)) return;
  log.prepend(line(event));
  $("#ticker").textContent = event.text;
}

export function tell(event) {
  note(event);
  if (told(event)) announce(event.text);
}

/** The events up to the document that the page came with. The stream brings the later ones. */
export async function loadStory({ id, version }) {
  const events = [];
  for (let next = `matches/${id}/events?limit=1000`; next; ) {
    const page = await api("GET", next);
    events.push(...page.results.filter((event) => event.version <= version));
    ({ next } = page);
  }
  const lines = events.filter(told);
  log.append(...lines.map(line).reverse());
  $("#ticker").textContent ||= lines.at(-1)?.text ?? "";
}

export function showRecap(events) {
  const lines = events.filter(told);
  $(".story", recap).replaceChildren(...lines.map(line));
  recap.hidden = !lines.length;
}

export const hideRecap = () => (recap.hidden = true);

$("button", recap).onclick = () => {
  hideRecap();
  $("#prompt").focus();
};
