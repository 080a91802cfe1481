// Strangers become guests at the moment that they first need to be someone.

import { api } from "./api.js";
import { $ } from "./dom.js";

/** Go by the name in web/name_field.html. An account's page has no such field. */
export async function signIn(form) {
  const field = $('input[name="name"]', form) ?? $('input[name="name"]');
  if (!field) return;
  const name = field.value.trim() || field.placeholder;
  // The field's default value is the name that the server has, so a stranger's is empty.
  if (!field.defaultValue) await api("POST", "/guest", { name });
  else if (name !== field.defaultValue) await api("PATCH", "me", { name });
  field.defaultValue = field.placeholder = name;
}
