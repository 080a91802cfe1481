// Your hand: one button for each kind of card, with its copies stacked behind it.

import { $, el } from "../dom.js";
import { byKind, cardName, face } from "../pieces.js";
import { _ } from "../words.js";

const hand = $("#hand");
const stacks = new Map();

export function showHand(cards, selection, { asked, onTap }) {
  const kinds = byKind(cards);
  for (const [card, stack] of stacks) {
    if (!cards.includes(card)) {
      stack.remove();
      stacks.delete(card);
    }
  }
  kinds.forEach(([card, held], place) => {
    // Buttons stay where they are, so that an update takes away neither the focus nor a tap.
    if (!stacks.has(card)) {
      stacks.set(card, el("button", { class: "pick", "data-pick": card, onclick: () => onTap(card) }));
      hand.insertBefore(stacks.get(card), hand.children[place]);
    }
    const stack = stacks.get(card);
    const picked = selection.count(card);
    const tally = picked && held > 1 ? `${picked}/${held}` : `×${held}`;
    if (stack.dataset.tally !== tally) {
      stack.dataset.tally = tally;
      stack.replaceChildren(...Array.from({ length: Math.min(held, 3) }, () => face(card)));
      if (held > 1) stack.append(el("span", { class: "badge" }, tally));
    }
    stack.ariaLabel = held === 1 ? cardName(card)
      : _("%(card)s, %(held)s held, %(picked)s picked", { card: cardName(card), held, picked });
    stack.ariaPressed = picked > 0;
    stack.classList.toggle("idle", asked && !selection.usable(card));
    stack.classList.toggle("joins", selection.cards.length > 0 && selection.joins(card));
  });
  // On a phone: even rows of up to six, with cards sized as if `--across` of them filled the width.
  const rows = Math.ceil(kinds.length / 6) || 1;
  const inARow = Math.ceil(kinds.length / rows);
  hand.classList.toggle("crowded", rows > 2);
  hand.style.setProperty("--in-a-row", inARow);
  hand.style.setProperty("--across", Math.max(inARow, rows > 1 ? 5 : 4));
  hand.style.setProperty("--kinds", Math.max(1, kinds.length));
}

hand.onkeydown = (event) => {
  const { target, key } = event;
  const next = {
    ArrowRight: target.nextElementSibling ?? hand.firstElementChild,
    ArrowLeft: target.previousElementSibling ?? hand.lastElementChild,
  }[key];
  next?.focus();
};
