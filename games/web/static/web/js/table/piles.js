// The draw pile with what you know of it, the discard pile, and the way that play is going.

import { $, el } from "../dom.js";
import { byKind, cardName, face, icon } from "../pieces.js";
import { _, ngettext, percent } from "../words.js";

export const depth = (position) =>
  position ? ngettext("Under %(count)s card", "Under %(count)s cards", position) : _("On top");

export function showPiles(match) {
  showDrawPile(match);
  showDiscards(match.table.discard);
  const { direction, buried } = match.table;
  const name = (seat) => match.seats[seat].name;
  $("#direction").classList.toggle("reversed", direction < 0);
  $("#direction").ariaLabel = direction < 0 ? _("Play goes to the left") : _("Play goes to the right");
  $("#buried").textContent = !buried ? "" : ngettext(
    "%(name)s buried a bomb, %(count)s draw ago",
    "%(name)s buried a bomb, %(count)s draws ago",
    buried.draws_since,
    { name: name(buried.seat) },
  );
}

function showDrawPile({ table, you }) {
  const known = you?.known ?? [];
  const top = table.face_up_on_top ? "imploding_kitten" : known.find((seen) => !seen.position)?.card;
  const cards = ngettext("%(count)s card", "%(count)s cards", table.deck);
  const pile = $("#draw-pile");
  pile.ariaLabel = _("Draw pile: %(cards)s", { cards });
  pile.classList.toggle("peeked", Boolean(top) && !table.face_up_on_top);
  pile.replaceChildren(face(top), el("span", { class: "badge" }, icon("layers"), table.deck));

  $("#known").replaceChildren(...known.map(({ position, card }) =>
    el("li", { "data-card": card }, el("small", {}, position ? _("Card %(number)s", { number: position + 1 }) : _("On top")), cardName(card))));
  // A long list scrolls, which a keyboard must be able to do too.
  $("#known").tabIndex = known.length ? 0 : -1;
  $("#bombs").textContent = ngettext("%(count)s bomb", "%(count)s bombs", table.bombs);
  $("#face-up").hidden = !table.face_up_in_deck;
  $("#risk").hidden = !you;
  if (you) {
    $("#risk").style.setProperty("--risk", you.risk);
    $("#risk span").textContent = _("%(percent)s risk", { percent: percent(you.risk) });
  }
}

function showDiscards(discard) {
  const pile = $("#discard-pile");
  const cards = ngettext("%(count)s card", "%(count)s cards", discard.length);
  pile.ariaLabel = discard.length
    ? _("Discard pile: %(cards)s, with %(card)s on top", { cards, card: cardName(discard.at(-1)) })
    : _("Discard pile: empty");
  pile.replaceChildren(...discard.slice(-3).map(face), el("span", { class: "badge" }, discard.length));
  $("#discard-kinds").replaceChildren(...byKind(discard).map(([card, count]) =>
    el("li", {}, face(card), el("span", { class: "badge" }, `×${count}`))));
  $("#discard-order").textContent = discard.length
    ? _("Newest first: %(cards)s.", { cards: discard.toReversed().map(cardName).join(", ") })
    : _("Nothing has been discarded yet.");
}
