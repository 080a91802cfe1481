// The switch of web/push_switch.html. It dispatches `push` on `document` after a change.

import { api, Problem } from "./api.js";
import { $, $$, oneAtATime, toast } from "./dom.js";
import { recall } from "./memory.js";
import { isSubscribed, subscribe, unsubscribe } from "./subscription.js";
import { _ } from "./words.js";

async function state() {
  // Only Apple's browsers have `standalone`, and they offer push only on the Home Screen.
  if (!window.PushManager) return isSecureContext && navigator.standalone === false ? "home-screen" : "impossible";
  if (Notification.permission === "denied") return "denied";
  return (await isSubscribed()) ? "on" : "off";
}

async function show() {
  const now = await state();
  for (const part of $$("[data-push]")) part.hidden = part.dataset.push !== now;
}

const change = (work) => oneAtATime(async () => {
  try {
    await work();
  } catch (error) {
    if (error instanceof Problem) throw error;
    toast(_("This browser could not reach its notification service."), "error");
  } finally {
    await show();
    document.dispatchEvent(new Event("push"));
  }
});

$('[data-push="off"]').onclick = change(async () => {
  if ((await Notification.requestPermission()) === "granted") await subscribe();
});
$('[data-push="on"] button').onclick = change(async () => {
  const { id } = recall("push");
  await unsubscribe();
  // It may be gone already. If it stays, its next push fails, and that removes it.
  await api("DELETE", `me/push-devices/${id}`).catch(() => null);
});
show();
