// The notifications page: subscribing this browser, and watching a first message go.

const $ = (id) => document.getElementById(id);
const { action, root, key, subscribed, ended } = $("device").dataset;
const WATCH_MS = 1500;
const WATCHES = 40;

const bytes = (base64) => Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
const isOurs = (subscription) => String(new Uint8Array(subscription.options.applicationServerKey)) === String(bytes(key));

async function fingerprint(subscription) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(subscription.endpoint));
  return [...new Uint8Array(digest, 0, 8)].map((each) => each.toString(16).padStart(2, "0")).join("");
}

async function standing() {
  if (!isSecureContext) return "insecure";
  // Only Safari has navigator.standalone, and on a phone or a tablet it has no push until the page is installed.
  if (!("PushManager" in window && "serviceWorker" in navigator)) return navigator.standalone === false ? "install" : "unable";
  if (Notification.permission === "denied") return "denied";
  const held = await (await navigator.serviceWorker.getRegistration(`${root}/`))?.pushManager.getSubscription();
  return held && ended === undefined && (await fingerprint(held)) === subscribed ? "on" : "off";
}

async function show() {
  const now = await standing().catch(() => "unable");
  for (const part of document.querySelectorAll("[data-when]")) part.hidden = part.dataset.when !== now;
}

async function subscribe() {
  // First, as Safari asks only in direct answer to a tap.
  if ((await Notification.requestPermission()) !== "granted") return "Notifications were not allowed.";
  await navigator.serviceWorker.register(`${root}/worker.js`);
  const { pushManager } = await navigator.serviceWorker.ready;
  // One subscription serves all of this browser's tables, so it is given up only when it is of no use to any.
  const held = await pushManager.getSubscription();
  if (held && (!isOurs(held) || (ended !== undefined && (await fingerprint(held)) === subscribed))) await held.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytes(key) });
  const reply = await fetch(`${action}/push`, { method: "POST", body: JSON.stringify(subscription), headers: { "content-type": "application/json" } });
  return reply.ok ? "" : (await reply.json()).detail;
}

$("turn-on").addEventListener("click", async ({ currentTarget: button }) => {
  button.disabled = true;
  const refusal = await subscribe().catch(() => "This browser could not subscribe. Its push service may be switched off, as it is in a private window, or out of reach.");
  if (!refusal) return location.assign(action);
  Object.assign($("push-error"), { textContent: refusal, hidden: false });
  button.disabled = false;
  show();
});

async function watch(left) {
  const trying = [...document.querySelectorAll("[data-trying]")];
  if (!trying.length || !left) return;
  const channels = await fetch(`${action}/channels`).then((reply) => (reply.ok ? reply.json() : []), () => []);
  for (const shown of trying) {
    const { reached, trouble } = channels.find(({ place }) => place === shown.dataset.trying) ?? {};
    if (!reached && !trouble) continue;
    shown.querySelector("small").textContent = trouble || "Working. A first message has gone.";
    shown.classList.toggle("failing", Boolean(trouble));
    delete shown.dataset.trying;
  }
  setTimeout(watch, WATCH_MS, left - 1);
}

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone && zone !== $("zone").value) {
  const name = zone.replaceAll("_", " ");
  $("zone-said").textContent = $("zone").dataset.kept ? `${$("zone-said").textContent} Save, and they follow the clock in ${name}.` : `By the clock in ${name}.`;
  $("zone").value = zone;
}
show();
setTimeout(watch, WATCH_MS, WATCHES);
