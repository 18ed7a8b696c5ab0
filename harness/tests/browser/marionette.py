"""Lets Selenium drive Firefox. Debian has no geckodriver, so this speaks Firefox's own protocol."""

import json
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from selenium import webdriver

COMMANDS = {
    "actions": "PerformActions", "clickElement": "ElementClick", "findElement": "FindElement",
    "findElements": "FindElements", "get": "Navigate", "getCurrentUrl": "GetCurrentURL",
    "getElementValueOfCssProperty": "GetElementCSSValue", "goBack": "Back", "refresh": "Refresh",
    "setWindowRect": "SetWindowRect", "w3cExecuteScript": "ExecuteScript",
}

# Any free port, and no look at the network.
PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True}


class Marionette:
    def __init__(self):
        self.profile = tempfile.TemporaryDirectory()
        folder = Path(self.profile.name)
        (folder / "user.js").write_text("".join(
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items()))
        self.process = subprocess.Popen(
            ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", folder],
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        port = folder / "MarionetteActivePort"
        while not (port.exists() and port.read_text()):
            assert self.process.poll() is None, "Firefox did not start"
            time.sleep(0.05)
        self.stream = socket.create_connection(("127.0.0.1", int(port.read_text()))).makefile("rwb")
        self.receive()

    def receive(self):
        digits = b""
        while not digits.endswith(b":"):
            digits += self.stream.read(1) or b"Firefox has gone:"
        return json.loads(self.stream.read(int(digits[:-1])))

    def ask(self, command, parameters):
        message = json.dumps([0, 0, command, parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        assert not error, error
        return result if isinstance(result, dict) and "value" in result else {"value": result}

    def execute(self, command, parameters):
        if command == "newSession":
            return self.ask("WebDriver:NewSession", {})
        if command == "quit":
            return self.ask("Marionette:Quit", {})
        return self.ask("WebDriver:" + COMMANDS[command], parameters)

    def close(self):
        self.process.wait()
        self.profile.cleanup()


def start_firefox():
    return webdriver.Remote(Marionette(), options=webdriver.FirefoxOptions())
