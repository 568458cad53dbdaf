"""A real Firefox, driven over its own Marionette protocol, since Playwright needs a patched one."""

import base64
import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager

_WAIT_SECONDS = 120  # roomy, for a busy machine
_PREFERENCES = {
    "marionette.port": 0,  # any free one
    # No background networking: names do not resolve, and the services that would ask are off.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
_PAPER_CM = {"A4": {"width": 21.0, "height": 29.7}, "Letter": {"width": 21.59, "height": 27.94}}


class CommandError(Exception):
    pass


def until(check):
    """The first true value of `check`. A command may fail while a page is being replaced."""
    deadline, failure = time.monotonic() + _WAIT_SECONDS, None
    while time.monotonic() < deadline:
        try:
            if value := check():
                return value
        except CommandError as error:
            failure = error
        time.sleep(0.1)
    raise AssertionError(f"Firefox never got there: {failure}")


@contextmanager
def launch(program, profile):
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    # The second variable makes a release build obey services.settings.server.
    environment = os.environ | {"HOME": str(profile), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=environment, **quiet) as process:
        try:
            port_file = profile / "MarionetteActivePort"
            port = int(until(lambda: port_file.exists() and port_file.read_text()))
            with socket.create_connection(("127.0.0.1", port), _WAIT_SECONDS) as connection:
                yield Firefox(connection.makefile("rwb"))
        finally:
            process.terminate()


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()  # the greeting
        self.send("NewSession")

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)) not in (b":", b""):
            length += byte
        return json.loads(self._stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _kind, _number, error, result = self._receive()
        if error:
            raise CommandError(error["message"])
        return result.get("value", result) if isinstance(result, dict) else result

    def goto(self, url):
        self.send("Navigate", url=url)

    def evaluate(self, expression):
        return self.send("ExecuteScript", script=f"return {expression}", args=[])

    def texts(self, selector):
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.evaluate(f"{found}.map(e => e.textContent.trim())")

    def _find(self, xpath):
        [element] = self.send("FindElement", using="xpath", value=xpath).values()
        return element

    def click(self, xpath):
        self.send("ElementClick", id=self._find(xpath))

    def type(self, xpath, text):
        self.send("ElementSendKeys", id=until(lambda: self._find(xpath)), text=text)

    def press(self, keys):
        steps = [{"type": step, "value": key} for key in keys for step in ("keyDown", "keyUp")]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": steps}])

    def pdf(self, paper):
        return base64.b64decode(self.send("Print", page=_PAPER_CM[paper], background=True))
