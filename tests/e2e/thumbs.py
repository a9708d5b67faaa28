"""Fingers on the on-screen keys, as real touch events."""

from itertools import pairwise

from playwright.sync_api import expect

NAMES = {" ": "space", "⌫": "backspace", "⇧": "shift", "\n": "enter"}


def open_without_python(visit, host, site_files, device="phone", **options):
    """The page while Python still loads. It opens at once, and keys enter exactly what they say."""
    host.faults[".wasm"] = "stall"
    page = visit(device, url=host.publish(site_files), ready=False, **options)
    expect(page.locator("[data-suggestion]").first).to_be_visible()
    return page


def choose_settings(page, **choices):
    """Set options in the Settings dialog: `label=True` for a switch, `legend="Option"` for a choice."""
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Settings").click()
    for label, value in choices.items():
        if isinstance(value, bool):
            page.get_by_role("switch", name=label).set_checked(value)
        else:
            page.get_by_role("group", name=label).get_by_role("radio", name=value, exact=True).check()
    page.get_by_role("button", name="Close", exact=True).click()
    expect(page.get_by_role("dialog")).to_have_count(0)


class Thumbs:
    def __init__(self, page):
        self.page = page
        self.text = page.locator("textarea")
        self._devtools = page.context.new_cdp_session(page)
        self._down = {}

    def key(self, name):
        quoted = NAMES.get(name, name).replace("\\", "\\\\").replace('"', '\\"')
        return self.page.locator(f'[data-key="{quoted}"]')

    def centre(self, key):
        box = (self.key(key) if isinstance(key, str) else key).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def _send(self, kind, fingers):
        points = [{"id": finger, "x": x, "y": y} for finger, (x, y) in fingers.items()]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def _point(self, where):
        return where if isinstance(where, tuple) else self.centre(where)

    def down(self, where, finger=0):
        self._down[finger] = self._point(where)
        self._send("touchStart", self._down)

    def move(self, where, steps=4):
        (x0, y0), (x1, y1) = self._down[0], self._point(where)
        for step in range(1, steps + 1):
            self._down[0] = (x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps)
            self._send("touchMove", self._down)

    def up(self, finger=0):
        self._send("touchEnd", {finger: self._down.pop(finger)})

    def cancel(self):
        self._down.clear()
        self._send("touchCancel", {})

    def tap(self, *keys):
        for key in keys:
            if self._down:
                self.down(key)
                self.up()
            else:
                # Down and up in one go, which a busy machine cannot stretch into a long press.
                self.page.touchscreen.tap(*self._point(key))

    def type(self, characters):
        self.tap(*characters)

    def trace(self, word):
        """Swipe through a word's letters, and leave the finger down."""
        self.down(word[0])
        for before, letter in pairwise(word):
            if letter != before:
                self.move(letter)

    def swipe(self, word):
        self.trace(word)
        self.up()
