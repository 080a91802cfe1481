// The standing orders of web/orders.html. Each is saved as it is chosen.

import { api } from "./api.js";
import { $ } from "./dom.js";
import { changeOf } from "./questions.js";

const sheet = $("#orders");
const form = $("#orders form");
let id, saved;

function fill() {
  for (const [name, value] of Object.entries(saved)) form.elements[name].value = JSON.stringify(value);
}

export function showOrders(match) {
  // A document may have left the server before the latest change reached it.
  if (sheet.open) return;
  [id, saved] = [match.id, match.you.orders];
  fill();
}

// A spectator has no orders.
if (form) form.onchange = async ({ target }) => {
  try {
    saved = await api("PUT", `matches/${id}/orders`, changeOf(target));
  } catch (problem) {
    fill();
    throw problem;
  }
};
