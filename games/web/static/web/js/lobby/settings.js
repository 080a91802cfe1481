// The host's choices. The others see the same form, with only the answers showing.

import { confirmed } from "../confirm.js";
import { $, $$, el, given } from "../dom.js";
import { changeOf, showAnswers } from "../questions.js";
import { _ } from "../words.js";

const form = $("#settings");
const mostSeats = given("most-seats");
let match;

export function showSettings(fresh) {
  match = fresh;
  const { seats, rules, pace, host, you, first } = match;
  $("fieldset", form).disabled = host !== you.seat;
  for (const clocks of $$("[data-pace]", form)) clocks.hidden = clocks.dataset.pace !== pace;
  for (const radio of form.elements.seats) {
    const count = Number(radio.value);
    radio.disabled = count <= seats.length || count > mostSeats[rules.preset];
  }
  for (const radio of form.elements.preset) radio.disabled = seats.length > mostSeats[JSON.parse(radio.value)];
  const starters = [{ seat: null, name: _("Anyone, by chance") }, ...seats];
  form.elements.first.replaceChildren(...starters.map(({ seat, name }) =>
    el("option", { value: String(seat), selected: seat === first }, name)));
  $("#read-rules").href = `/rules/${rules.preset}`;
  showAnswers(form, match);
}

/** A table that was as large as its rules allow stays so under the new rules. */
function seatsUnder(preset) {
  const atMost = match.capacity === mostSeats[match.rules.preset];
  return atMost ? mostSeats[preset] : Math.min(match.capacity, mostSeats[preset]);
}

export function offerSettings(save) {
  form.onchange = async ({ target }) => {
    const changes = changeOf(target);
    if (target.name === "preset") changes.seats = seatsUnder(changes.rules.preset);
    if (changes.visibility === "public") changes.stand_ins = true;
    const fills = changes.seats === match.seats.length;
    if (fills && !(await confirmed(_("Deal now?"), _("Under these rules every seat is taken."), _("Deal")))) {
      return showSettings(match);
    }
    await save(changes);
  };
}
