{% load static %}// Shows reminders, and a page of our own when there is no network. It caches nothing else:
// a table from a cache would be a stale one.

const OFFLINE = "{% url 'offline' %}";

addEventListener("install", (event) => {
  skipWaiting();
  // Where the browser allows it, moves and streams do not wait for this worker to wake.
  event.addRoutes?.(["cors", "no-cors"].map((requestMode) => ({ condition: { requestMode }, source: "network" })));
  event.waitUntil(caches.open("kittens").then((cache) => cache.add(OFFLINE)));
});

addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate" && request.method === "GET") {
    event.respondWith(fetch(request).catch(() => caches.match(OFFLINE, { ignoreVary: true })));
  }
});

// Every push must show something, or Safari takes the permission back.
addEventListener("push", (event) => {
  const { title, body, url, tag } = event.data.json();
  event.waitUntil(registration.showNotification(title, {
    body,
    tag,
    renotify: Boolean(tag),
    data: url,
    icon: "{% static 'web/art/icon-192.png' %}",
    badge: "{% static 'web/art/badge.png' %}",
  }));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(goTo(event.notification.data));
});

async function goTo(url) {
  const open = (await clients.matchAll({ type: "window" })).find((window) => window.url === url);
  return open ? open.focus() : clients.openWindow(url);
}
