// Building elements. Strings always become text nodes, so no name or message can be markup.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

/** el("button", { class: "button", onclick }, "Text", child). False and null are left out. */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter((child) => child !== false && child != null));
  return element;
}

/** What the page was given with `json_script`. */
export const given = (id) => JSON.parse(document.getElementById(id).textContent);

/** A passing message. `kind` is "success", "warning" or "error". */
export function toast(text, kind = "") {
  const shelf = $("#toasts");
  const note = el("p", { class: `toast ${kind}` }, text);
  // Shown afresh, so that it lies above any dialog that has opened since.
  shelf.hidePopover();
  shelf.showPopover();
  shelf.replaceChildren(note);
  setTimeout(() => note.remove(), 2500 + text.length * 50);
}

/** Wrap a handler so that it cannot run twice at once, as a double tap would have it. */
export function oneAtATime(work) {
  let busy = false;
  return async (event) => {
    event.preventDefault();
    if (busy) return;
    const button = event.submitter ?? event.target.closest("button") ?? event.currentTarget;
    button.ariaDisabled = busy = true;
    try {
      await work(event);
    } finally {
      button.ariaDisabled = busy = false;
    }
  };
}

/** Go to another page. It settles only if the player comes back, so a handler stays busy. */
export function leaveFor(address) {
  location.assign(address);
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}
