"""Firefox and WebKit, by a few WebDriver commands. Playwright drives only builds of its own."""

import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection

import lxml.html

from tests.page.hands import SHOWN, Hand

_ENTER = "\ue007"
_MIDDLE = """(name) => {
    const control = document.querySelector(`[data-name="${name}"]`);
    control.closest("details")?.setAttribute("open", "");
    control.scrollIntoView({ block: "center", inline: "center" });
    const { x, y, width, height } = control.getBoundingClientRect();
    return [x + width / 2, y + height / 2].map(Math.round);
}"""
_PATIENCE = 120  # seconds
_SETTLING = 0.55  # the page takes no tap on what has only just appeared
# With no names resolved, no request can leave this computer. The rest keeps Firefox from trying.
_FIREFOX = {
    "marionette.port": 0,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "media.gmp-manager.updateEnabled": False,
    "app.normandy.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


def until(condition):
    end = time.monotonic() + _PATIENCE
    while not (found := condition()):
        assert time.monotonic() < end, "The browser did not get there."
        time.sleep(0.05)
    return found


@contextmanager
def _program(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Driven(Hand):
    """`command(name, **values)` runs one of WebDriver's."""

    def __init__(self, command):
        self.command = command

    def script(self, expression):
        return self.command("ExecuteScript", script=f"return {expression}", args=[])

    def open(self, url):
        self.command("Navigate", url=url)
        until(
            lambda: self.script(
                "document.body.dataset.ready || /could not/.test(document.querySelector('#status').innerText)"
            )
        )
        assert not self.text("status"), self.text("status")
        return self.settle()

    def settle(self):
        until(lambda: self.script("document.body.getAttribute('aria-busy') === 'false'"))
        time.sleep(_SETTLING)
        return self

    @property
    def html(self):
        return lxml.html.document_fromstring(self.script(SHOWN))

    def press(self, name):
        """With the mouse, at a point: neither driver can click a part of a picture by its name."""
        x, y = self.script(f"({_MIDDLE})({json.dumps(name)})")
        steps = [
            {"type": "pointerMove", "x": x, "y": y},
            *({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")),
        ]
        self.command("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])
        self.settle()

    def type(self, name, amount):
        self.press(name)
        self.script("document.activeElement.select()")
        keys = [{"type": way, "value": key} for key in f"{amount}{_ENTER}" for way in ("keyDown", "keyUp")]
        self.command("PerformActions", actions=[{"type": "key", "id": "keys", "actions": keys}])
        self.settle()

    def slide_to(self, turn):
        self.script(f"location.hash = 'turn={turn}'")
        until(lambda: f"turn {turn}" in self.text("when"))
        self.settle()


@contextmanager
def firefox(folder):
    """By Marionette, which it speaks itself: each message is JSON, after its length and a colon."""
    prefs = (f"user_pref({json.dumps(key)}, {json.dumps(value)});\n" for key, value in _FIREFOX.items())
    (folder / "user.js").write_text("".join(prefs))
    port, environment = (
        folder / "MarionetteActivePort",
        os.environ | {"HOME": str(folder), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},
    )
    start = "firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", folder, "--window-size=1440,900"
    with _program(*start, env=environment, stdout=subprocess.DEVNULL):
        address = "127.0.0.1", int(until(lambda: port.exists() and port.read_text()))
        with socket.create_connection(address, _PATIENCE) as connection, connection.makefile("rb") as stream:

            def receive():
                return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1) or b":", b":")))))

            def command(name, /, **values):
                request = json.dumps([0, 1, f"WebDriver:{name}", values]).encode()
                connection.sendall(b"%d:%s" % (len(request), request))
                _, _, error, result = receive()
                assert not error, error
                return (result or {}).get("value")

            receive()
            command("NewSession")
            yield Driven(command)


_PATHS = {"Navigate": "url", "ExecuteScript": "execute/sync", "PerformActions": "actions"}


@contextmanager
def webkit(folder):
    """Its MiniBrowser makes no request of its own, and needs a screen."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def ask(method, path, **values):
        connection = HTTPConnection("127.0.0.1", port, timeout=_PATIENCE)
        connection.request(method, path, json.dumps(values) if method == "POST" else None)
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        connection.close()
        assert response.status == 200, value
        return value

    def is_up():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with _program(
        "Xvfb", "-displayfd", "1", "-screen", "0", "1440x1000x24", "-nolisten", "tcp", stdout=subprocess.PIPE
    ) as screen:
        environment = os.environ | {"DISPLAY": f":{int(screen.stdout.readline())}", "HOME": str(folder)}
        with _program("WebKitWebDriver", f"--port={port}", env=environment, stdout=subprocess.DEVNULL):
            until(is_up)
            session = f"/session/{ask('POST', '/session', capabilities={})['sessionId']}"
            try:
                yield Driven(lambda name, /, **values: ask("POST", f"{session}/{_PATHS[name]}", **values))
            finally:
                ask("DELETE", session)
