"""Writing in the page, and reading what it shows."""

from playwright.sync_api import expect

# Holds back what the page sends to its worker, as a slow phone would. Add it before the page opens.
SLOW_PYTHON = """
const post = Worker.prototype.postMessage;
const held = [];
let holding = false;
Worker.prototype.postMessage = function (...message) {
  const send = () => post.apply(this, message);
  holding ? held.push(send) : send();
};
window.holdPython = () => { holding = true; };
window.releasePython = () => { holding = false; for (const send of held.splice(0)) send(); };
"""


class Pad:
    def __init__(self, page):
        self.page = page
        self.area = page.locator("textarea")
        self.suggestions = page.locator("[data-suggestion]")

    def start(self, text=""):
        """Replace the text, as a paste would."""
        self.area.fill(text)
        return self.has(text)

    def type(self, text):
        self.page.keyboard.type(text)
        return self

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self

    def has(self, text):
        expect(self.area).to_have_value(text)
        return self

    def offers(self, words):
        expect(self.suggestions).to_have_text(words)
        return self

    def slot(self, word):
        return self.page.locator(f'[data-suggestion="{word}"]')

    def place_caret(self, offset):
        self.area.evaluate("(area, offset) => area.setSelectionRange(offset, offset)", offset)
        return self

    @property
    def selection(self):
        return tuple(self.area.evaluate("area => [area.selectionStart, area.selectionEnd]"))

    def set(self, name, value):
        """Change a setting without going through its dialog."""
        self.page.evaluate(
            """async ([name, value]) => {
                const main = document.querySelector("script[src$='main.js']").src;
                (await import(new URL("settings.js", main))).settings.set(name, value);
            }""",
            [name, value],
        )
        return self
