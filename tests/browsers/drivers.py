"""Starts Debian's Firefox and WebKit, which Playwright cannot drive, and speaks WebDriver to them.

Each is given as a function that sends one command. What it prints goes to LOG in its folder.
"""

import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import time

import httpx
import pytest

LOG = "console.log"
PATIENCE = 300  # seconds: only a failing test waits so long

# Each command's method and path over HTTP, by its name in Firefox's own transport, Marionette.
ROUTES = {
    "Navigate": "POST url",
    "ExecuteScript": "POST execute/sync",
    "PerformActions": "POST actions",
    "ElementSendKeys": "POST element/{id}/value",
    "GetWindowHandles": "GET window/handles",
    "NewWindow": "POST window/new",
    "CloseWindow": "DELETE window",
    "SwitchToWindow": "POST window",
    "SwitchToFrame": "POST frame",
    "SetWindowRect": "POST window/rect",
    "TakeScreenshot": "GET screenshot",
}

FIREFOX_PREFERENCES = {
    "marionette.port": 0,
    "browser.dom.window.dump.enabled": True,
    "toolkit.legacyUserProfileCustomizations.stylesheets": True,
    "intl.accept_languages": "en",
    # It is to reach nothing but the tests' servers, which need no name looked up.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "extensions.update.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "browser.region.network.url": "",
    # Work that no test needs. Optimising Pyodide costs more than it saves in one short game.
    "javascript.options.wasm_optimizingjit": False,
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "dom.ipc.processPrelaunch.enabled": False,
}
FIREFOX_VARIABLES = {
    "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1",  # or a release ignores `services.settings.server`
    "MOZ_CRASHREPORTER_DISABLE": "1",
}
WEBKIT_VARIABLES = {
    "JSC_useOMGJIT": "false",  # as for Firefox: WebAssembly is compiled only once
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # Xvfb has no GPU
    "NO_AT_BRIDGE": "1",
}


class DriverError(Exception):
    """A command that the browser refused."""


def wait_for(condition, describe):
    """The first true value of `condition()`. `describe()` says what never came."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, describe()
        time.sleep(0.1)
    return value


@contextlib.contextmanager
def firefox(folder):
    lines = (f'user_pref("{k}", {json.dumps(v)});' for k, v in FIREFOX_PREFERENCES.items())
    _write(folder / "user.js", "\n".join(lines))
    _write(folder / "chrome/userChrome.css", ":root { min-width: 0 !important }")  # for a phone
    command = [_program("firefox-esr", "firefox"), "--headless", "--marionette", "--no-remote"]
    with _running([*command, "--profile", folder], folder, **FIREFOX_VARIABLES):
        told = folder / "MarionetteActivePort"
        port = wait_for(lambda: told.exists() and told.read_text(), (folder / LOG).read_text)
        with (
            socket.create_connection(("127.0.0.1", int(port)), PATIENCE) as connection,
            connection.makefile("rb") as replies,
        ):

            def receive():
                length = b""
                while (digit := replies.read(1)).isdigit():
                    length += digit
                assert length, "Firefox has gone"
                return json.loads(replies.read(int(length)))

            def send(name, **params):
                request = json.dumps([0, 0, f"WebDriver:{name}", params])
                connection.sendall(f"{len(request)}:{request}".encode())
                _, _, error, result = receive()
                if error:
                    raise DriverError(f"{error['error']}: {error['message']}")
                return result.get("value", result) if isinstance(result, dict) else result

            receive()  # its greeting
            send("NewSession")
            yield send


@contextlib.contextmanager
def webkit(folder):
    driver, xvfb = _program("WebKitWebDriver"), _program("xvfb-run")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    screen = ["--auto-servernum", "--auth-file", folder / "xauth", "-s", "-screen 0 1280x1024x24"]
    command = [xvfb, *screen, driver, f"--port={port}"]
    _write(folder / ".config/gtk-3.0/gtk.css", "* { min-width: 0; padding: 0 }")  # for a phone
    with (
        _running(command, folder, **WEBKIT_VARIABLES),
        httpx.Client(
            base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False
        ) as http,
    ):

        def request(method, path, params=None):
            response = http.request(method, path, json=params if method == "POST" else None)
            value = response.json()["value"]
            if response.is_error:
                raise DriverError(f"{value['error']}: {value['message']}")
            return value

        def is_listening():
            with contextlib.suppress(httpx.ConnectError):
                return request("GET", "status")

        def send(name, **params):
            method, path = ROUTES[name].format_map(params).split()
            return request(method, f"session/{session}/{path}", params)

        wait_for(is_listening, (folder / LOG).read_text)
        session = request("POST", "session", {"capabilities": {}})["sessionId"]
        yield send


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def _program(*names):
    for name in names:
        if path := shutil.which(name):
            return path
    pytest.skip(f"{names[0]} is not on PATH")


@contextlib.contextmanager
def _running(command, folder, **variables):
    """Runs a program with `folder` as its home, and then ends it with all that it has started."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", **variables}
    with (folder / LOG).open("ab") as log:
        process = subprocess.Popen(
            command, env=environment, stdout=log, stderr=log, start_new_session=True
        )
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()
