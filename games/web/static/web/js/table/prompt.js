// What the table is asking, in words, and what the picked cards would do.

import { $ } from "../dom.js";
import { cardName, cardText, face, listed, whyNotAlone } from "../pieces.js";
import { _, ngettext } from "../words.js";

const banner = $("#prompt");

/** Show the question, and return it for screen readers. `asked` is whether it is put to you. */
export function showPrompt(match, asked) {
  const { phase, pending } = match.table;
  const [title, detail = ""] = wording(match, asked);
  banner.dataset.phase = phase;
  banner.classList.toggle("asked", asked);
  $("#prompt-title").textContent = title;
  $("#prompt-detail").textContent = detail;
  const laid = phase === "window" ? [...pending.cards, ...pending.nopes.slice(-3).map(() => "nope")] : [];
  $("#laid").replaceChildren(...laid.map(face));
  return `${title} ${detail}`;
}

function wording(match, asked) {
  const { table, seats, you } = match;
  const names = listed(table.waiting_on.map((seat) => (seat === you?.seat ? _("you") : seats[seat].name)));
  const waiting = !table.waiting_on.length ? "" : table.waiting_on.length > 2
    ? _("Waiting for %(count)s players.", { count: table.waiting_on.length })
    : _("Waiting for %(names)s.", { names });
  const name = seats[table.turn].name;
  if (match.status !== "playing") return [_("The match is over")];
  if (match.paused_by) return [_("Paused"), _("The clock stands still.")];
  if (table.phase === "window") return [told(table.pending, match), standing(table.pending, match, asked, waiting)];
  if (asked) return ASKED[table.phase](table, name);
  if (table.phase === "bury") return [_("%(name)s is burying the bomb", { name })];
  if (table.phase === "give") return [_("%(name)s asked a favor", { name }), waiting];
  const owed = table.turns_owed > 1 ? _("They have %(turns)s turns to take.", { turns: table.turns_owed }) : "";
  return [_("%(name)s's turn", { name }), owed];
}

const ASKED = {
  turn: ({ turns_owed: turns, attacked }) => [
    turns > 1 ? _("Your turn, %(turns)s times over", { turns }) : _("Your turn"),
    attacked
      ? ngettext("Attacked: this is your last turn.", "Attacked: you owe %(count)s turns.", turns)
      : _("Play any cards, then draw."),
  ],
  give: (_table, name) => [_("%(name)s wants a card", { name }), _("Pick the one to give away.")],
  bury: ({ burying }) => [_("Bury the %(card)s", { card: cardName(burying) }), _("No one sees where it goes.")],
};

function told({ seat, cards, target, card }, { seats, you }) {
  const combos = { 2: _("a pair"), 3: _("a triple"), 5: _("five different cards") };
  const words = {
    name: seat === you?.seat ? _("You") : seats[seat].name,
    cards: combos[cards.length] ?? cardName(cards[0]),
    target: target === you?.seat ? _("you") : seats[target]?.name,
  };
  const play = target === null ? _("%(name)s played %(cards)s", words) : _("%(name)s played %(cards)s on %(target)s", words);
  return card ? _("%(play)s, naming %(card)s", { play, card: cardName(card) }) : play;
}

function standing({ nopes }, { seats, you }, asked, waiting) {
  const name = nopes.at(-1) === you?.seat ? _("You") : seats[nopes.at(-1)]?.name;
  const state = !nopes.length ? ""
    : nopes.length % 2 ? _("%(name)s Noped it: it is off.", { name })
    : _("%(name)s Noped the Nope: it is back on.", { name });
  const question = !you?.options.some(({ type }) => type === "nope") ? _("You hold no Nope.")
    : nopes.length % 2 ? _("Nope the Nope?") : _("Nope it?");
  return `${state} ${asked ? question : waiting}`.trim();
}

const COMBOS = {
  2: _("A pair steals a random card."),
  3: _("A triple names a card, and takes it from a player who has one."),
  5: _("Five different cards take any card from the discard pile."),
};

/** What the picked cards do or, if they cannot be played, why not. */
export function hint(selection, { table, paused_by: paused }) {
  const { cards, five, play } = selection;
  if (five && !play) return ngettext("Pick %(count)s more kind of card.", "Pick %(count)s more kinds of card.", 5 - cards.length);
  if (!cards.length) return "";
  const [card] = cards;
  const does = COMBOS[cards.length] ?? cardText(card);
  if (play || selection.offered("give") || (card === "nope" && selection.offered("nope"))) return does;
  if (!selection.offered("draw")) {
    const wait = paused ? _("The match is paused.") : table.phase === "window" ? _("Not during a Nope window.") : _("Wait for your turn.");
    return `${does} ${card === "nope" || card === "defuse" ? whyNotAlone(card) : wait}`;
  }
  if (selection.mayGrow) return _("Add a matching card to make a pair: tap one that wiggles.");
  return `${does} ${whyNotAlone(card) || _("No one has a card to take.")}`;
}
