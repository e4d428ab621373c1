"""The notifications page and the service worker, in Chromium.

Chromium here has no push service, so `subscribe` gives a stand-in's subscription. What the stand-in then receives is
decrypted and handed to the real worker.
"""

import json

import pytest

from tests.notify.seats import channels, drained
from tests.support.servers import Server, until
from tests.support.services import DISCORD, based, standing_in

WHOLE_BROWSER = True

SUBSCRIBES = """(() => {
  const held = () => localStorage.key0 ? { ...%s, options: { applicationServerKey: new Uint8Array(JSON.parse(localStorage.key0)).buffer } } : null;
  PushManager.prototype.getSubscription = async () => held();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => (localStorage.key0 = JSON.stringify([...applicationServerKey]), held());
})()"""  # noqa: E501
SHOWN = "async () => (await (await navigator.serviceWorker.ready).getNotifications()).map((n) => [n.title, n.body])"
HIDES = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
AS_AN_IPHONE = "delete window.PushManager; navigator.standalone = false"


@pytest.fixture
def services(monkeypatch):
    yield from standing_in(monkeypatch)


@pytest.fixture
def server(tmp_path, services):
    running = Server(tmp_path / "test.db", notify_hosts=frozenset({services.host}))
    yield running
    running.stop()


def on_the_page(phone, server, seat):
    phone.sit(server, seat).tab("Table")
    phone.follow("Notifications")
    return phone


def test_a_tap_subscribes_and_the_worker_shows_each_push_and_can_stop_them(server, services, phone):
    ana, ben = server.table("Ana", "Ben", title="Salt and Signal")
    device, subscriber = phone(), services.subscriber()
    device.context.grant_permissions(["notifications"])
    device.page.add_init_script(SUBSCRIBES % json.dumps(subscriber.json))
    on_the_page(device, server, ben).sees("Notify me on this device")
    subscriber.server_key = device.page.locator("#device").get_attribute("data-key")
    device.tap("Notify me on this device")
    device.sees("Working.")
    assert based(bytes(json.loads(device.page.evaluate("localStorage.key0")))) == subscriber.server_key
    device.inspect("notify-on")

    tools, found = device.context.new_cdp_session(device.page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda event: found.extend(event["registrations"]))
    tools.send("ServiceWorker.enable")
    until(lambda: device.page.evaluate("true") and found)

    def deliver(data, *expected):
        where = {"origin": server.url, "registrationId": found[0]["registrationId"]}
        tools.send("ServiceWorker.deliverPushMessage", where | {"data": data})
        until(lambda: sorted(device.page.evaluate(SHOWN)) == sorted(expected))

    deliver(services.taken[0].plain.decode(), ["Salt and Signal", "Notifications are on."])
    ana.do("whisper", seat=ben.id, text="psst")
    whispered = ["Salt and Signal", "You have a whisper."]
    deliver(services.heard("whisper").plain.decode(), whispered)
    deliver("not JSON", whispered, ["Crosscut", "A table has news for you."])

    device.context.service_workers[0].evaluate("""async () => {
      const notification = (await registration.getNotifications()).find(({ actions }) => actions.length);
      const event = new NotificationEvent("notificationclick", { notification, action: notification.actions[0].action });
      event.waitUntil = () => {};
      dispatchEvent(event);
    }""")  # noqa: E501
    until(lambda: channels(ben) == [])


@pytest.mark.parametrize("line", ["socket", "stream"])
def test_someone_who_is_looking_is_not_notified(server, services, phone, line):
    ana, ben = server.table("Ana", "Ben")
    ben.do("set_own_webhook", url=services.url)
    device = (phone() if line == "socket" else phone().without_sockets()).sit(server, ben)
    looks = server.registry.looks
    until(lambda: device.page.evaluate("true") and looks.of(ben.table, ben.id).staying)
    ana.do("whisper", seat=ben.id, text="seen")
    drained(server)
    assert len(services.calls) == 1
    device.page.evaluate(HIDES, True)
    until(lambda: not looks.of(ben.table, ben.id).staying)
    ana.do("write_card", title="A door")
    ana.do("show_card", card=ana.get("/binder").json()["cards"][0]["id"], seat=ben.id)
    services.heard("card")


def test_the_host_sets_up_the_tables_channel_and_quiet_hours_and_is_shown_a_failure(server, services, phone):
    ana, ben = server.table("Ana", "Ben")
    device = on_the_page(phone(), server, ana)
    device.unfold("Post to your group’s channel")
    device.page.locator("#table-url").fill("https://elsewhere.example/hook")
    device.tap("Post there")
    device.sees("may not call elsewhere.example")
    device.page.locator("#table-url").fill(DISCORD)
    device.tap("Post there")
    device.sees("Working.")
    device.page.get_by_label("Keep quiet hours").check()
    device.page.get_by_label("Until").fill("07:30")
    device.page.get_by_label("A whisper to me").uncheck()
    device.tap("Save")
    device.sees("Saved.", "form")
    assert device.page.get_by_label("Until").input_value() == "07:30"
    assert not device.page.get_by_label("A whisper to me").is_checked()
    device.inspect("notify-set")
    device.page.get_by_label("4 hours").check()
    device.tap("Set the wait")
    on_the_page(phone(), server, ben).sees("One reminder follows after 4 hours.")

    services.always = 404, {}, b""
    ana.do("start")
    until(lambda: channels(ana)[0]["ended"])
    device.sit(server, ana).sees("not getting through")
    device.follow("See why")
    device.sees("no longer exists")
    device.tap("Stop posting there")
    device.sees("Stopped.")


def test_an_iphone_is_led_to_the_home_screen_and_the_installed_app_takes_up_the_seat(server, phone):
    ana, ben = server.table("Ana", "Ben")
    for move in ("play_by_post", "start"):
        ana.do(move)
    safari, app = phone(), phone()
    safari.page.add_init_script(AS_AN_IPHONE)
    safari.sit(server, ben).inspect("notify-nudge")
    safari.follow("Tell me when it is my move")
    safari.tap("Get my seat’s link")
    safari.sees("Add to Home Screen")
    safari.inspect("notify-install")
    app.page.add_init_script("navigator.standalone = true")
    app.page.goto(server.url)
    app.page.get_by_label("Paste its link").fill(safari.page.locator("#seat-link").input_value())
    app.inspect("notify-app-home")
    app.tap("Open it here")
    app.tap("Play as Ben here")
    app.page.wait_for_selector("body[data-live]")
    assert app.page.url.endswith(f"/t/{ben.table}/{ben.id}")
    app.tap("No thanks")
    assert app.reload().page.locator("#nudge").is_hidden()


def test_a_page_with_no_https_says_why_it_has_no_push(server, phone):
    device = phone().host(server.url.replace("127.0.0.1", "table.test"), "far-apart", "Ana")
    device.tab("Table")
    device.follow("Notifications")
    device.sees("only from an HTTPS address")
