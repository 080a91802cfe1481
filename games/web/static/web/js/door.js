// Taking a seat in a room.

import { $, oneAtATime } from "./dom.js";
import { signIn } from "./guest.js";
import { join } from "./seating.js";

const form = $("#door");

form.onsubmit = oneAtATime(async () => {
  await signIn(form);
  await join(form.dataset);
});
