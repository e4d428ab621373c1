"""Firefox, driven by WebDriver BiDi, and WebKitGTK, by WebDriver.

Run as a module with either name, it succeeds if that one is installed.
"""

import itertools
import json
import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress

import httpx
from websockets.sync.client import connect

from tests.support.servers import until

ENTER = "\ue007"

# The middle of a control, once a tap there would reach it.
_TARGET = """(() => {
  const found = [...document.querySelectorAll(%s)].find((each) => each.offsetParent && each.textContent.includes(%s));
  found?.scrollIntoView({ block: "nearest" });
  const box = found?.getBoundingClientRect();
  const at = box && [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
  return at && found.contains(document.elementFromPoint(...at)) ? at : null;
})()"""


def installed(name):
    if name == "firefox":
        return shutil.which("firefox-esr") or shutil.which("firefox")
    return shutil.which("Xvfb") and shutil.which("WebKitWebDriver")


class Window:
    """Both protocols take the same actions, so a browser need only say how to `go`, `run` and `act`."""

    def __init__(self, go, run, act):
        self.go, self._run, self._act = go, run, act

    def value(self, expression):
        return json.loads(self._run(f"JSON.stringify(({expression}) ?? null)") or "null")

    def wait_for(self, expression):
        return until(lambda: self.value(expression))

    def sees(self, text):
        self.wait_for(f"document.body?.innerText.includes({json.dumps(text)})")

    def click(self, selector, text=""):
        x, y = self.wait_for(_TARGET % (json.dumps(selector), json.dumps(text)))
        steps = [
            {"type": "pointerMove", "x": x, "y": y},
            *({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")),
        ]
        self._act([{"type": "pointer", "id": "mouse", "actions": steps}])

    def type(self, text):
        steps = [{"type": f"key{way}", "value": key} for key in text for way in ("Down", "Up")]
        self._act([{"type": "key", "id": "keys", "actions": steps}])


@contextmanager
def _running(*command, **popen):
    with subprocess.Popen(command, text=True, **popen) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def firefox(folder):
    # Its own background services have nowhere to go.
    (folder / "user.js").write_text('user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);')
    command = installed("firefox"), "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", "0"
    with ExitStack() as stack:
        process = stack.enter_context(
            _running(*command, stderr=subprocess.PIPE, env={**os.environ, "HOME": str(folder)})
        )
        address = next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line)))
        line, ids = stack.enter_context(connect(f"{address}/session", proxy=None)), itertools.count()

        def ask(method, **params):
            line.send(json.dumps({"id": next(ids), "method": method, "params": params}))
            reply = json.loads(line.recv(90))
            # A script that is cut short by a navigation is asked again.
            assert reply["type"] == "success" or method == "script.evaluate", reply
            return reply.get("result", {})

        ask("session.new", capabilities={})
        tab = ask("browsingContext.getTree")["contexts"][0]["context"]
        ask("browsingContext.setViewport", context=tab, viewport={"width": 390, "height": 844})

        def run(code):
            reply = ask("script.evaluate", expression=code, target={"context": tab}, awaitPromise=False)
            return reply.get("result", {}).get("value")

        yield Window(
            lambda url: ask("browsingContext.navigate", context=tab, url=url, wait="complete"),
            run,
            lambda actions: ask("input.performActions", context=tab, actions=actions),
        )


@contextmanager
def webkit(folder):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with ExitStack() as stack:
        quiet = {"stderr": subprocess.DEVNULL}
        screen = stack.enter_context(
            _running("Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE, **quiet)
        )
        env = {"PATH": os.environ["PATH"], "HOME": str(folder), "DISPLAY": f":{screen.stdout.readline().strip()}"}
        stack.enter_context(_running("WebKitWebDriver", f"--port={port}", env=env, **quiet))
        http = stack.enter_context(httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=90))

        def listening():
            with suppress(httpx.TransportError):
                return http.get("/status")

        until(listening)
        session = http.post("/session", json={"capabilities": {}}).raise_for_status().json()["value"]["sessionId"]
        stack.callback(http.delete, f"/session/{session}")

        def ask(path, **body):
            reply = http.post(f"/session/{session}/{path}", json=body)
            assert reply.is_success or path == "execute/sync", reply.text
            return reply.json()["value"] if reply.is_success else None

        yield Window(
            lambda url: ask("url", url=url),
            lambda code: ask("execute/sync", script=f"return {code}", args=[]),
            lambda actions: ask("actions", actions=actions),
        )


if __name__ == "__main__":
    sys.exit(0 if installed(sys.argv[1]) else 1)
