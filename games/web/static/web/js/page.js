// What every page does: light and dark, dialogs, the time zone, and telling of a refused call.

import { api, Problem } from "./api.js";
import { $, $$, toast } from "./dom.js";
import { recall } from "./memory.js";

function switchScheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (dataset.scheme || system) === "dark" ? "light" : "dark";
  // Switching back to the system's scheme means following it again.
  dataset.scheme = next === system ? "" : next;
  document.cookie = `scheme=${dataset.scheme}; path=/; max-age=31536000; samesite=lax`;
}

addEventListener("click", ({ target }) => {
  if (target.closest("[data-switch-scheme]")) switchScheme();
  if (target.closest("[data-close]")) target.closest("dialog").close();
  const opener = target.closest("[data-open]");
  if (opener) {
    opener.closest("dialog")?.close();
    $(`#${opener.dataset.open}`).showModal();
  }
});

addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Problem) {
    event.preventDefault();
    toast(event.reason.message, "error");
  }
});

for (const link of $$("#site-links a")) {
  if (location.pathname.startsWith(link.pathname)) link.ariaCurrent = "page";
}

if ("wantsTimeZone" in document.body.dataset) {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  // No one asked for this, so a failure is no news. The next page tries again.
  api("PUT", "me/sleep", { time_zone: timeZone }).catch(() => null);
}

// Browsers offer service workers only over HTTPS and on localhost.
navigator.serviceWorker?.register("/sw.js");
if (recall("push")) import("./subscription.js").then(({ followTheSession }) => followTheSession());
