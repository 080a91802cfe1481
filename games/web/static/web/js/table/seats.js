// The players round the rug, starting from the one after you.

import { $, el } from "../dom.js";
import { icon, portrait } from "../pieces.js";
import { _, ngettext } from "../words.js";

const buttons = new Map();
let mine;

/** Where a seat's cards fly to and from. */
export const seatSpot = (seat) => (seat === mine && !$("#hand").hidden ? $("#hand") : buttons.get(seat));

export function showSeats(match, onTap) {
  const { seats, table, you } = match;
  mine = you?.seat;
  if (!buttons.size) {
    const first = (mine ?? -1) + 1;
    for (const { seat } of [...seats.slice(first), ...seats.slice(0, first)]) {
      buttons.set(seat, el("button", { class: "seat", "data-seat": seat, onclick: () => onTap(seat) }));
      $(seat === mine ? "#my-seat" : "#seats").append(buttons.get(seat));
    }
    $("#seats").dataset.count = $("#seats").children.length;
  }
  for (const seat of seats) {
    const button = buttons.get(seat.seat);
    const onTurn = table.turn === seat.seat && match.status === "playing";
    button.classList.toggle("on-turn", onTurn);
    button.classList.toggle("awaited", table.waiting_on.includes(seat.seat));
    button.classList.toggle("out", !seat.alive);
    button.ariaLabel = [seat.name, ...factsAbout(seat, match)].join(", ");
    button.replaceChildren(...plate(seat, onTurn && table.turns_owed));
  }
}

function plate(seat, owed) {
  const badge = (kind, ...inside) => el("span", { class: `badge ${kind}` }, ...inside);
  const mark = seat.bot || seat.stand_in ? "bot" : seat.vacation_until && "tree-palm";
  return [
    el("span", { class: "bust" },
      portrait(seat.seat),
      seat.alive ? badge("held", icon("layers"), seat.cards) : badge("held hot", icon("skull")),
      seat.defused > 0 && badge("defused mint", icon("shield-check"), seat.defused),
      owed > 1 && badge("owed hot", `×${owed}`),
    ),
    el("span", { class: "seat-name" }, mark && icon(mark), el("bdi", {}, seat.name)),
  ];
}

/** All that a seat's plate shows, in words. */
export function factsAbout(seat, { table, status }) {
  const onTurn = table.turn === seat.seat && status === "playing";
  const levels = { easy: _("an easy bot"), normal: _("a normal bot"), hard: _("a hard bot"), external: _("a bot account") };
  return [
    levels[seat.bot],
    seat.stand_in && _("a bot is standing in"),
    seat.vacation_until && _("on vacation"),
    seat.alive ? ngettext("%(count)s card", "%(count)s cards", seat.cards) : _("out"),
    seat.defused && ngettext("defused %(count)s bomb", "defused %(count)s bombs", seat.defused),
    onTurn && ngettext("%(count)s turn to take", "%(count)s turns to take", table.turns_owed),
    table.waiting_on.includes(seat.seat) && _("the table is waiting for them"),
  ].filter(Boolean);
}
