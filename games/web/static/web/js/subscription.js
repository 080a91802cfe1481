// This browser's push subscription. The server ties it to the session that added it.

import { api } from "./api.js";
import { recall, remember } from "./memory.js";

const { player, guest, session } = document.body.dataset;
const pushes = async () => (await navigator.serviceWorker.ready).pushManager;
const current = async () => (await pushes()).getSubscription();

export const isSubscribed = async () => Boolean(recall("push") && (await current()));

async function register(subscription) {
  const { id } = await api("POST", "me/push-devices", subscription.toJSON());
  remember("push", { id, player, guest, session });
}

export async function subscribe() {
  const { vapid_key: applicationServerKey } = await api("GET", "me/reminders");
  // One that was made for another server key would make `subscribe` fail.
  await (await current())?.unsubscribe();
  await register(await (await pushes()).subscribe({ userVisibleOnly: true, applicationServerKey }));
}

export async function unsubscribe() {
  remember("push", null);
  await (await current())?.unsubscribe();
}

/** After a sign-in the same person keeps their reminders, and anyone else gets none of them. */
export async function followTheSession() {
  const noted = recall("push");
  if (noted.session === session) return;
  const subscription = player && (noted.guest || noted.player === player) && (await current());
  await (subscription ? register(subscription) : unsubscribe());
}
