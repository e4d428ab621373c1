// The service worker. It shows pushes, and touches no request: a table is never served from a cache.

const within = (path) => new URL(path, registration.scope).href;

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

function read(data) {
  try {
    return data.json() ?? {};
  } catch {
    return {};
  }
}

// A browser ends a subscription whose pushes show nothing, so even one that cannot be read is shown.
addEventListener("push", (event) => {
  const { title = "Crosscut", body = "A table has news for you.", table, seat } = read(event.data);
  const page = table && within(`${table}/${seat}`);
  event.waitUntil(registration.showNotification(title, {
    body,
    icon: within("static/app/icon-192.png"),
    badge: within("static/app/badge.png"),
    // A seat's latest takes the place of its last.
    tag: page || "crosscut",
    renotify: true,
    data: { page },
    actions: page ? [{ action: "stop", title: "Stop these" }] : [],
  }));
});

async function open(page) {
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = windows.find(({ url }) => url.split(/[?#]/)[0] === page);
  return there ? there.focus() : clients.openWindow(page);
}

async function stop(page) {
  const request = { method: "POST", body: new URLSearchParams({ do: "stop-device" }) };
  const reply = await fetch(`${page}/notify`, request).catch(() => null);
  if (!reply?.ok) await open(`${page}/notify`);
}

addEventListener("notificationclick", (event) => {
  const page = event.notification.data?.page ?? registration.scope;
  event.notification.close();
  event.waitUntil(event.action === "stop" ? stop(page) : open(page));
});
