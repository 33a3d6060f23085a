"""What a person does in a browser, over WebDriver. Each step waits until it can be taken."""

import contextlib
import math
import time
from pathlib import Path

from tests.browsers.drivers import DriverError, wait_for

_LOOK = Path(__file__).with_name("look.js").read_text("utf-8").replace("export ", "")
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's key for an element's id
# The screen takes two clicks this near, in time and in place, for one.
_DOUBLE_TAP_SECONDS, _DOUBLE_TAP_PIXELS = 0.4, 24


class Browser:
    """A step names its element by a CSS selector, and by some of its text."""

    def __init__(self, send):
        self.send = send
        self._in_frame = False
        self._last_point, self._last_click = (0, 0), -math.inf
        self._seen = None

    def open(self, url, size):
        """Opens a page in a window of its own, and gives that window."""
        window = self.send("NewWindow", type="window")["handle"]
        self.switch_to(window)
        self.send("SetWindowRect", **size)
        self.send("Navigate", url=url)
        return window

    def switch_to(self, window):
        self.send("SwitchToWindow", handle=window)

    def windows(self):
        return self.send("GetWindowHandles")

    @contextlib.contextmanager
    def frame(self):
        """Meanwhile, elements are looked for in the page's frame."""
        self._in_frame = True
        yield
        self._in_frame = False

    def run(self, script, *args):
        return self.send("ExecuteScript", script=script, args=args)

    def find_all(self, selector, text="", scroll=False):
        """Those that are shown now, as look.js describes them. A script's error fails here."""
        try:
            shown = (self._look_in_frame if self._in_frame else self._look)(selector, text, scroll)
        except DriverError as error:  # as while one page gives way to the next
            self._seen = error
            return []
        self._seen = [each["text"] for each in shown]
        return [each for each in shown if text in each["text"]]

    def see(self, selector, text=""):
        return self._wait(lambda: self.find_all(selector, text), selector, text)[0]

    def click(self, selector, text=""):
        """Clicks with the mouse, once the element lies still and nothing covers it."""
        points = [None]

        def lies_still():
            found = self.find_all(selector, text, scroll=True)
            points.append(found and found[0]["reachable"] and found[0]["middle"])
            return points[-1] == points[-2] and not self._would_be_double(points[-1]) and points[-1]

        x, y = self._wait(lies_still, selector, text)
        actions = [
            {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}
        self.send("PerformActions", actions=[mouse | {"actions": actions}])
        self._last_point, self._last_click = (x, y), time.monotonic()

    def follow(self, text):
        """Clicks a link that opens a window, and goes there."""
        before = set(self.windows())
        self.click("a", text)
        [window] = wait_for(lambda: set(self.windows()) - before, lambda: "no window opened")
        self.switch_to(window)

    def press(self, *keys):
        actions = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def fill(self, selector, text):
        self.click(selector)
        self.run("arguments[0].select()", self.see(selector)["element"])
        self.press(*text)
        self.see(selector, text)

    def select(self, selector, value):
        """By script, as a list's pop-up is not part of the page."""
        script = """const [list, value] = arguments;
            list.value = value;
            for (const type of ["input", "change"])
                list.dispatchEvent(new Event(type, { bubbles: true }));"""
        self.run(script, self.see(selector)["element"], value)

    def choose_file(self, selector, path):
        field = self.run("return document.querySelector(arguments[0])", selector)
        self.send("ElementSendKeys", id=field[_ELEMENT], text=str(path))

    def _look(self, selector, text, scroll):
        sight = self.run(f"{_LOOK}; return look(...arguments)", selector, text, scroll)
        if not sight:  # Firefox's answer if the page went meanwhile
            return []
        assert not sight["trouble"], sight["trouble"]
        return sight["shown"]

    def _look_in_frame(self, selector, text, scroll):
        """It enters anew each time, as WebKit's driver loses a frame when the address changes."""
        if not (frames := self._look("iframe", "", scroll)):
            return []
        try:
            self.send("SwitchToFrame", id=frames[0]["element"])
            shown = self._look(selector, text, scroll)
        finally:
            self.send("SwitchToFrame", id=None)
        for each in shown:
            each["middle"] = list(map(sum, zip(frames[0]["corner"], each["middle"], strict=True)))
        return shown

    def _wait(self, condition, selector, text):
        return wait_for(condition, lambda: f"waited for {selector} {text!r}, saw {self._seen!r}")

    def _would_be_double(self, point):
        is_soon = time.monotonic() - self._last_click < _DOUBLE_TAP_SECONDS
        return is_soon and point and math.dist(point, self._last_point) < _DOUBLE_TAP_PIXELS
