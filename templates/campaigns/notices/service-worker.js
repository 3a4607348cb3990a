{% load static %}// Shows notices and opens their pages. It handles no fetch and caches nothing: pages hold secrets.

addEventListener("install", () => skipWaiting());

addEventListener("push", (event) => {
  const { title, body, url } = event.data.json();
  event.waitUntil(registration.showNotification(title, {
    body,
    data: url,
    // A nudge takes the place of its request's notice, and sounds again.
    tag: url,
    renotify: true,
    icon: "{% static 'icons/192.png' %}",
    badge: "{% static 'icons/badge.png' %}",
  }));
});

async function openPage(url) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find((each) => each.url === url);
  return tab ? tab.focus() : clients.openWindow(url);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(new URL(event.notification.data, location.origin).href));
});
