// Who has joined, and the seats that are still free.

import { confirmed } from "../confirm.js";
import { $, el, oneAtATime } from "../dom.js";
import { icon, portrait } from "../pieces.js";
import { _ } from "../words.js";

const LEVELS = { easy: _("easy"), normal: _("normal"), hard: _("hard"), external: _("bot") };
const list = $("#roster");
let drawn;

export function showRoster({ seats, capacity, host, you }, remove) {
  // Drawing it again for nothing would take the focus away.
  const state = JSON.stringify([seats, capacity, host, you.seat]);
  if (state === drawn) return;
  drawn = state;

  const corner = (name, attributes) => el("button", { class: "corner", ...attributes }, icon(name));

  function control({ seat, name, player }) {
    if (seat === you.seat) return $("#rename") && corner("pencil", { "aria-label": _("Change your name"), "data-open": "rename" });
    const onclick = oneAtATime(async () => {
      const sure = !player || await confirmed(_("Remove %(name)s?", { name }), _("They cannot come back with the code."), _("Remove"));
      // Seats move up when one empties, so find this one again.
      const now = JSON.parse(drawn)[0].find((each) => each.player === player && each.name === name);
      if (sure && now) await remove(now.seat);
    });
    return host === you.seat && corner("x", { "aria-label": _("Remove %(name)s", { name }), onclick });
  }

  const sitter = (seat) => el("li", { class: seat.seat === you.seat && "me" },
    portrait(seat.seat),
    el("bdi", {}, seat.name),
    seat.seat === host && el("span", { class: "badge sun" }, icon("crown"), _("host")),
    seat.bot && el("span", { class: "badge sky" }, icon("bot"), LEVELS[seat.bot]),
    control(seat),
  );
  const free = () => el("li", { class: "free", "aria-hidden": "true" }, el("span", { class: "portrait" }));
  list.replaceChildren(...seats.map(sitter), ...Array.from({ length: capacity - seats.length }, free));
  $("#count").textContent = _("%(taken)s of %(seats)s", { taken: seats.length, seats: capacity });
}
