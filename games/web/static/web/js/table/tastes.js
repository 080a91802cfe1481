// The player's choices for this device, bound to the form in templates/web/table/menu.html.

import { $ } from "../dom.js";
import { recall, remember } from "../memory.js";

const defaults = { sound: false, vibration: true, shortcuts: true, advance: true, pace: "1" };
export const tastes = { ...defaults, ...recall("tastes") };

const form = $("#tastes");
const setting = (control) => (control.type === "checkbox" ? "checked" : "value");

for (const [name, value] of Object.entries(tastes)) {
  const control = form.elements[name];
  if (control) control[setting(control)] = value;
}

form.onchange = ({ target }) => {
  tastes[target.name] = target[setting(target)];
  remember("tastes", tastes);
};
