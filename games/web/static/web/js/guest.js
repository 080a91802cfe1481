// Strangers become guests at the moment that they first need to be someone.

import { api } from "./api.js";
import { $ } from "./dom.js";
import { sendTimeZone } from "./page.js";

/** Sign in by the name in web/name_field.html, which only a stranger's page has. */
export async function signIn(form) {
  const field = $('input[name="name"]', form) ?? $('input[name="name"]');
  if (!field || field.disabled) return;
  await api("POST", "/guest", { name: field.value.trim() || field.placeholder });
  field.disabled = true;
  await sendTimeZone();
}
