// The sheet that asks for what a play leaves open: whom it is aimed at, and which card it names.

import { $, el } from "../dom.js";
import { byKind, cardName, face, portrait } from "../pieces.js";
import { _, ngettext } from "../words.js";

const sheet = $("#chooser");

function targets(seats, match) {
  return seats.map((seat) => {
    const { name, cards } = match.seats[seat];
    const held = ngettext("%(count)s card", "%(count)s cards", cards);
    return [seat, { class: "button target" }, portrait(seat), el("bdi", {}, name), el("small", {}, held)];
  });
}

const faces = (cards) =>
  byKind(cards).map(([card]) => [card, { class: "pick", "aria-label": cardName(card) }, face(card)]);

const QUESTIONS = {
  target: [_("Aim it at whom?"), targets],
  card: [_("Which card do you want?"), faces],
};

/** Turn an option into a move, and hand it to `done`, unless the player closes the sheet. */
export function complete({ choose = {}, ...move }, match, done) {
  const field = Object.keys(QUESTIONS).find((name) => choose[name] && !(name in move));
  if (!field) {
    sheet.close();
    return done(move);
  }
  const pick = (value) => complete({ ...move, choose, [field]: value }, match, done);
  if (field === "target" && choose.target.length === 1) return pick(choose.target[0]);

  const [question, answers] = QUESTIONS[field];
  const shownAt = performance.now();
  $("h2", sheet).textContent = question;
  $(".answers", sheet).replaceChildren(
    ...answers(choose[field], match).map(([value, attributes, ...inside]) => {
      // The second half of a double tap must not answer a question that has only just appeared.
      const onclick = ({ detail }) => (detail > 1 && performance.now() - shownAt < 400) || pick(value);
      return el("button", { ...attributes, onclick }, inside);
    }),
  );
  if (!sheet.open) sheet.showModal();
  $(".answers button", sheet).focus();
}

export const stopChoosing = () => sheet.close();
