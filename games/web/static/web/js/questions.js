// Forms of web/question.html, whose answers are the fields of a match.

import { $, $$ } from "./dom.js";

/** Tick the match's settings, and explain each in its line. */
export function showAnswers(form, match) {
  const settings = { ...match, seats: match.capacity };
  for (const question of $$(".question", form)) {
    if (question.closest("[hidden]")) continue;
    const values = settings[question.dataset.under] ?? settings;
    for (const radio of $$("input", question)) radio.checked = radio.value === JSON.stringify(values[radio.name]);
    $(".help", question).textContent = $(":checked", question)?.dataset.meaning ?? "";
  }
}

/** The body of the PATCH that asks for a control's answer. */
export function changeOf(control) {
  const change = { [control.name]: JSON.parse(control.value) };
  const under = control.closest(".question")?.dataset.under;
  return under ? { [under]: change } : change;
}
