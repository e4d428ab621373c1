"""One person's browser, driven by what is on the screen."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1366, "height": 800}

_GRAVE_FAULTS = """async ([within, rules]) => {
  const { violations } = await axe.run(within, { resultTypes: ["violations"], ...rules });
  return violations.filter((each) => ["serious", "critical"].includes(each.impact))
    .map(({ id, nodes: [node] }) => [id, node.html, node.any[0]?.message]);
}"""
_TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll(".panel")]
  .some((each) => each.scrollWidth > each.clientWidth + 1)"""

expect.set_options(timeout=20_000)


class Phone:
    def __init__(self, browser, size=PHONE):
        self.context = browser.new_context(viewport=size, has_touch=True, reduced_motion="reduce")
        self.page, self.errors = self.context.new_page(), []
        self.page.set_default_timeout(20_000)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda note: "Content Security" in note.text and self.errors.append(note.text))

    def _seated(self):
        self.page.wait_for_selector("body[data-live]")
        return self

    def host(self, url, game, name, **options):
        """Options are by key. A choice takes its value."""
        self.page.goto(f"{url}/games/{game}")
        self.page.get_by_label("Your name").fill(name)
        if options:
            self.page.get_by_text("Options", exact=True).tap()
        for key, value in options.items():
            control = self.page.locator(f"[name='o-{key}']:not([type=hidden])")
            if isinstance(value, bool):
                control.set_checked(value)
            elif control.first.get_attribute("type") == "radio":
                self.page.locator(f"[name='o-{key}'][value='{value}']").check()
            else:
                control.fill(str(value))
        self.tap("Open the table")
        return self._seated()

    def try_it(self, url, game_name):
        self.page.goto(url)
        self.tap(f"Try it now: {game_name}")
        return self._seated()

    def invite(self):
        return self.page.locator("#invite-again").input_value()

    def join(self, invite, name):
        self.page.goto(invite)
        self.page.locator("#name").fill(name)
        self.tap("Take a seat")
        return self._seated()

    def sit(self, server, seat, wait=True):
        """In a seat that was taken through the API, and that can still be played through it."""
        self.context.add_cookies([{"name": "crosscut", "value": seat.token, "url": server.url}])
        self.page.goto(f"{server.url}/t/{seat.table}/{seat.id}")
        return self._seated() if wait else self

    def without_sockets(self, failure="close"):
        """Each socket closes at once, or hangs."""
        closing = "setTimeout(() => this.onclose?.())" if failure == "close" else ""
        self.page.add_init_script(f"window.WebSocket = class {{ constructor() {{ {closing} }} close() {{}} }}")
        return self

    def reload(self):
        self.page.reload()
        return self._seated()

    def watch(self, invite):
        self.page.goto(invite)
        self.tap("Use this as a shared screen")
        return self._seated()

    def tap(self, name, within="body"):
        """Taps the visible button whose name contains this."""
        self.page.locator(within).get_by_role("button", name=name).locator("visible=true").first.tap()

    def follow(self, link):
        with self.page.expect_navigation():
            self.page.get_by_role("link", name=link).locator("visible=true").first.tap()

    def move(self, name, within="body"):
        """Taps a button that makes a move, confirms if asked, and waits for the server to take it."""
        named = self.page.locator(within).get_by_role("button", name=name)
        button = named.and_(self.page.locator("[data-offer] :not([type=button]):visible")).first
        asks = button.evaluate("button => Boolean(button.form.dataset.confirm)")
        with self.page.expect_response("**/move") as reply:
            button.tap()
            if asks:
                self.page.locator("#confirm-dialog .primary").tap()
        assert reply.value.ok, reply.value.text()
        self.page.wait_for_function("() => !document.querySelector('form[aria-busy]')")

    def write(self, words, voice=None):
        """Into the writing box, to go with the next move, "Say it" or "Something else"."""
        self.page.locator("#box-text").fill(words)
        if voice is not None:
            self.page.locator("#box-voice").fill(voice)

    def unfold(self, summary):
        self.page.locator("summary", has_text=summary).locator("visible=true").first.tap()

    def uncover(self, within="body"):
        self.page.locator(within).locator(".cover:not([open]) > summary").locator("visible=true").last.tap()

    def tab(self, name):
        self.tap(name, ".tabs")

    def sees(self, text, within="body"):
        expect(self.page.locator(within).get_by_text(text).locator("visible=true").first).to_be_visible()

    def inspect(self, name, within="html"):
        """Checks access and width, light and dark. With SCREENSHOTS set to a folder, keeps pictures there."""
        self.page.wait_for_load_state()
        size = self.page.viewport_size
        if not self.page.evaluate("() => 'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        # Only colours differ in the dark.
        for scheme, rules in (("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}), ("light", {})):
            self.page.emulate_media(color_scheme=scheme)
            grave = self.page.evaluate(_GRAVE_FAULTS, [within, rules])
            assert not grave, f"{name}, {scheme}: {grave}"
            if folder := os.environ.get("SCREENSHOTS"):
                for label, each in (("phone", PHONE), ("laptop", LAPTOP)):
                    self.page.set_viewport_size(each)
                    self.page.screenshot(path=Path(folder) / f"{name}-{label}-{scheme}.png")
                self.page.set_viewport_size(size)
        assert not self.page.evaluate(_TOO_WIDE), f"{name} scrolls sideways"
