"""How long the workshop takes to answer a keystroke, in Chromium, against saving the file and running `crosscut check`.

python benchmarks/workshop.py [--keys 40] [FILE ...]

A keystroke is timed from its input event to the frame after the board has changed. The mistakes and the odds come in
the same reply. Each one changes the game's name, so the rules are read afresh. By default it times every ready game.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
sys.path[:0] = [str(ROOT / "src"), str(ROOT)]

from crosscut.web import starters  # noqa: E402
from tests.support import chromium  # noqa: E402
from tests.support.servers import Process, crosscut  # noqa: E402

_WATCH = """() => {
  window.taken = [];
  let began;
  addEventListener("input", (event) => (began = event.timeStamp), true);
  const drawn = () => requestAnimationFrame(() => setTimeout(() => taken.push(performance.now() - began)));
  new MutationObserver(drawn).observe(document.getElementById("ws-phone"), { childList: true });
}"""
_INTO_THE_NAME = """(box) => {
  const found = /^name *= *"/m.exec(box.value);
  box.focus();
  box.setSelectionRange(found.index + found[0].length, found.index + found[0].length);
}"""


def typed(page, keys: int) -> list[float]:
    page.evaluate("() => (taken.length = 0)")
    for done in range(keys):
        page.keyboard.press(chr(ord("a") + done % 26))
        page.wait_for_function("(done) => taken.length > done", arg=done)
    return page.evaluate("() => taken")


def by_command(path: Path) -> float:
    began = time.perf_counter()
    crosscut("check", path, check=True)
    return 1000 * (time.perf_counter() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(starters.FOLDER.glob("*.toml")))
    parser.add_argument("--keys", type=int, default=40, choices=range(2, 51), metavar="2 to 50")
    args = parser.parse_args()
    print(f"| Game | Typed in | Median, ms | 95th percentile, ms | `crosscut check`, ms | Ratio |\n|{'---|' * 6}")
    with (
        tempfile.TemporaryDirectory() as folder,
        Process(Path(folder) / "db") as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium.find(playwright), args=["--no-proxy-server"])
        for path in args.files:
            peer = median(by_command(path) for _ in range(3))
            for way in ("Text", "Forms"):
                page = browser.new_page(viewport={"width": 1366, "height": 800})
                page.set_default_timeout(120_000)
                page.goto(f"{server.url}/workshop")
                page.set_input_files("#file", path)
                page.wait_for_selector("#ws-phone #a-board")
                page.evaluate(_WATCH)
                page.get_by_role("button", name=way, exact=True).click()
                if way == "Text":
                    page.locator("#ws-text").evaluate(_INTO_THE_NAME)
                else:
                    page.get_by_label("Name", exact=True).focus()
                taken = typed(page, args.keys)
                middle, slow = median(taken), quantiles(taken, n=20, method="inclusive")[-1]
                print(f"| {path.stem} | {way} | {middle:.0f} | {slow:.0f} | {peer:.0f} | {peer / middle:.1f} |")
                page.close()


if __name__ == "__main__":
    main()
