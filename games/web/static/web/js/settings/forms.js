// A form with data-call="PUT me/sleep" sends its fields to the API, and its panel is drawn afresh.
//
//   data-sure, data-consequence   what to ask first
//   data-at-once                  no button: each field is sent as it changes
//   data-under                    the key to put the fields under
//   data-reveals, data-secret     the field of the answer to show once, and its title
//   data-follows, data-then       the field of the answer, or the address, to go to instead
//   data-watches                  the panel where the outcome will show, to draw afresh instead
//   data-done                     what to say in place of "Saved."

import { api, Problem } from "../api.js";
import { confirmed } from "../confirm.js";
import { $, $$, el, toast } from "../dom.js";
import { _ } from "../words.js";

function fieldsOf(form, inputs = $$("[name]", form)) {
  const fields = {};
  for (const input of inputs) {
    const { name, type, value, checked } = input;
    if (type === "checkbox" && input.hasAttribute("value")) (fields[name] ??= []).push(...(checked ? [value] : []));
    else if (type === "checkbox") fields[name] = checked;
    else if (type === "textarea") fields[name] = value.split(/\s+/).filter(Boolean);
    else fields[name] = value;
  }
  return form.dataset.under ? { [form.dataset.under]: fields } : fields;
}

function reveal(title, secret) {
  $("#secret-title").textContent = title;
  $("#secret-text").value = secret;
  $("#secret").showModal();
}

function complain(form, { message, errors: [first] }) {
  const input = first && $$("[name]", form).find(({ name }) => first.field.split(".").includes(name));
  const note = el("p", { class: "error", id: "complaint", role: "alert" }, first?.detail ?? message);
  const place = input?.closest(".field, fieldset") ?? form;
  if (place.matches("li > form")) return toast(message, "error");
  place.append(note);
  input?.setAttribute("aria-invalid", "true");
  input?.focus();
}

// A failure is ignored: the change is made, and a secret must still be shown.
async function redraw(panel) {
  const text = await fetch(location.href).then((response) => response.text(), () => "");
  const page = new DOMParser().parseFromString(text, "text/html");
  const fresh = page.getElementById(panel.id);
  if (!fresh) return;
  $("#site-links bdi").replaceWith($("#site-links bdi", page));
  const hadFocus = panel.contains(document.activeElement);
  panel.replaceChildren(...fresh.children);
  panel.dispatchEvent(new Event("redrawn", { bubbles: true }));
  panel.tabIndex = -1;
  if (hadFocus) panel.focus({ preventScroll: true });
}

async function send(form) {
  const { call, follows, then, reveals, secret, done, watches } = form.dataset;
  const answer = await api(...call.split(" "), fieldsOf(form));
  if (follows) return location.assign(new URL(answer[follows]).pathname);
  if (then) return location.assign(then);
  if (watches) for (const seconds of [1, 3, 12]) setTimeout(redraw, seconds * 1000, $(`#${watches}`));
  else await redraw(form.closest("[data-part], section"));
  if (answer?.[reveals]) reveal(secret, answer[reveals]);
  else toast(done ?? _("Saved."), "success");
}

addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-call], [data-sure]")) return;
  event.preventDefault();
  const { call, sure, consequence } = form.dataset;
  if (form.ariaBusy || (sure && !(await confirmed(sure, consequence, event.submitter.textContent)))) return;
  if (!call) return form.submit();
  $("#complaint")?.remove();
  for (const input of $$("[aria-invalid]")) input.ariaInvalid = null;
  form.ariaBusy = "true";
  try {
    await send(form);
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    complain(form, problem);
  } finally {
    form.ariaBusy = null;
  }
});

// One after another, so that the last change wins.
let saving = Promise.resolve();

addEventListener("change", ({ target }) => {
  const { form } = target;
  if (!form?.matches("[data-at-once]")) return;
  const fields = fieldsOf(form, [target]);
  saving = saving
    .then(() => api(...form.dataset.call.split(" "), fields))
    .then(() => {
      if (target.type === "checkbox") target.defaultChecked = target.checked;
      for (const option of target.options ?? []) option.defaultSelected = option.selected;
      toast(_("Saved."), "success");
    })
    .catch((problem) => {
      form.reset();
      toast(problem.message, "error");
    });
});

document.addEventListener("push", () => redraw($("#devices")));

$("#secret-copy").onclick = () => {
  $("#secret-text").select();
  // The clipboard API is withheld over plain HTTP.
  if (document.execCommand("copy")) toast(_("Copied."), "success");
};
$("#secret").onclose = () => ($("#secret-text").value = "");
