"""A stage at a table with no server, and a browser that is shown its frames on a clock that the test winds."""

import json
from types import SimpleNamespace

from crosscut.web.stage import StageFeed
from tests.support.sitting import RENDERER

FULL_HD = {"width": 1920, "height": 1080}
HD = {"width": 1280, "height": 720}

_WIRED = """
  window.WebSocket = class { constructor() { window.line = this; } close() {} send() {} };
  window.seconds = 0;
  performance.now = () => window.seconds * 1000;
  const ticks = [], every = setInterval;
  window.setInterval = (tick, ms) => (ms < 1000 ? ticks.push(tick) : every(() => {}, ms));
  window.hear = (frame) => line.onmessage({ data: JSON.stringify(frame) });
  window.wind = (by) => { for (let n = 0; n < by * 10; n++) { seconds += 0.1; ticks.forEach((tick) => tick()); } };
  window.faults = () => {
    const found = [], least = 28 * innerHeight / 1080;
    const inside = (it, room) => it.left >= room.left - 1 && it.right <= room.right + 1
      && it.top >= room.top - 1 && it.bottom <= room.bottom + 1;
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const { data, parentElement: part } = walker.currentNode;
      if (!data.trim() || part.closest(".unseen") || !part.checkVisibility({ visibilityProperty: true })) continue;
      const size = parseFloat(getComputedStyle(part).fontSize) * (part.getScreenCTM?.().a ?? 1);
      if (size < least) found.push(`${size}px: ${data}`);
      const range = document.createRange();
      range.selectNodeContents(part);
      const drawn = (part.closest(".one") ?? range).getBoundingClientRect();
      const room = (part.closest(".tile") ?? document.body).getBoundingClientRect();
      if (!inside(drawn, room)) found.push(`out of its place: ${data}`);
    }
    for (const box of document.querySelectorAll(".box")) {
      if (box.lastElementChild?.offsetHeight > box.clientHeight) found.push(`too tall: ${box.textContent}`);
    }
    const controls = [...document.querySelectorAll("a, button, input")];
    if (controls.some((each) => each.checkVisibility({ visibilityProperty: true }))) found.push("a control");
    return found;
  };
"""


def feed(table):
    """Called, it gives the next frame."""

    class Room:
        keys = ()
        table = property(lambda self: table.table)

        def invite(self, secret):
            return "invite"

    caller = SimpleNamespace(room=Room(), secret="", path="/t/table/screen")
    stage = StageFeed(RENDERER, caller, "http://table.test")
    return lambda: json.loads(stage() or "{}")


def cues(frame):
    return [moment for move in frame.get("moves", ()) for moment in move["moments"]]


class WiredStage:
    def __init__(self, phone, server, game):
        self.page = phone.page
        self.page.add_init_script(_WIRED)
        self.page.goto(f"{server.url}/join/{server.host(game).invite}")
        with self.page.expect_navigation():
            phone.tap("Use this as a shared screen")
        self.page.wait_for_function("() => window.line")

    def hear(self, frame, then_wind=0):
        self.page.evaluate("([frame, by]) => { hear(frame); wind(by); }", [frame, then_wind])

    def show(self, frame):
        """In place of whatever was on. Returns what a viewer on a sofa could not read, or should not see."""
        return self.page.evaluate("(frame) => { hear({ ...frame, clear: true }); return faults(); }", frame)

    def moment(self):
        return " ".join(self.page.locator("#moment").text_content().split())
