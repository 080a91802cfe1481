// Asking before something that cannot be undone, with web/confirm.html.

import { $ } from "./dom.js";

export function confirmed(title, text, yes) {
  const sheet = $("#confirm");
  $("h2", sheet).textContent = title;
  $("p", sheet).textContent = text;
  $('[value="yes"]', sheet).textContent = yes;
  sheet.returnValue = "";
  sheet.showModal();
  return new Promise((resolve) => (sheet.onclose = () => resolve(sheet.returnValue === "yes")));
}
