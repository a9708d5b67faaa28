"""Plays the page's part for the editor, so that a test can be told as a typing story."""

import re
from functools import cache
from itertools import pairwise

from foreword.editing import Editor, Field, Options, State, events
from foreword.predictor import Predictor


@cache
def shared_predictor():
    """Its indexes take a while to build. A test that teaches a predictor brings its own."""
    return Predictor.load()


class Typist:
    """In keys, `_` is a space, `⌫` backspace and `[word]` a pick. In text, `¦` is a caret in mid-text."""

    def __init__(self, text="", on_screen=False, predictor=None, **options):
        self.predictor = predictor or shared_predictor()
        self.editor = Editor(self.predictor, Options(**options))
        self.on_screen = on_screen
        before, _, after = text.partition("¦")
        self.field = Field(before, "", after)
        self.state = State()
        self.commits = []
        self.saved = 0
        self._history = []

    @property
    def text(self):
        before, selected, after = self.field
        return before + selected + (after and f"¦{after}")

    @property
    def strip(self):
        return self.editor.strip(self.state, self.field)

    @property
    def offers(self):
        return [offer.text for offer in self.strip.offers]

    @property
    def kinds(self):
        return {offer.text: offer.kind for offer in self.strip.offers}

    @property
    def learned(self):
        return "".join(commit.text for commit in self.commits)

    def do(self, event):
        step = self.editor.step(self.state, self.field, event)
        self.state = step.state
        self.saved += step.saved
        self.commits += filter(None, [step.commit])
        if step.edit:
            assert 0 <= step.edit.left <= len(self.field.before)
            assert 0 <= step.edit.right <= len(self.field.after)
            self._history.append(self.field)
            self.field = self.field.edited(step.edit)
        if step.erase:
            self.field = self.field._replace(before=self.field.before[:-1])
            self.do(events.Entered(-1))
        return self

    def type(self, keys, shift="auto"):
        for word, key in re.findall(r"\[(\w[^]]*)\]|(.)", keys, re.DOTALL):
            if word:
                self.do(events.Pick(word, self.kinds.get(word, "word")))
            elif key == "⌫":
                self.do(events.Backspace())
            else:
                self.do(events.Key(key.replace("_", " "), None, shift, self.on_screen))
        return self

    def pick(self, word):
        """Pick a word that must be in the strip."""
        return self.do(events.Pick(word, self.kinds[word]))

    def tap(self, letters):
        """Tap each key dead centre."""
        for letter in letters:
            self.do(events.Key(letter, self.predictor.layout.centres[letter], "auto", True))
        return self

    def swipe(self, word, shift="auto"):
        corners = [self.predictor.layout.centres[letter] for letter in word]
        path = [
            (x + (next_x - x) * step / 8, y + (next_y - y) * step / 8)
            for (x, y), (next_x, next_y) in pairwise(corners)
            for step in range(8)
        ]
        return self.do(events.Swipe([*path, corners[-1]], shift))

    def select(self, start, end=None):
        text = "".join(self.field)
        end = start if end is None else end
        self.field = Field(text[:start], text[start:end], text[end:])
        return self.do(events.Moved())

    def paste(self, text):
        self.field = Field(self.field.before + text, "", self.field.after)
        return self.do(events.Moved())

    def enter_natively(self, text):
        for char in text:
            self.field = Field(self.field.before + char, "", self.field.after)
            self.do(events.Entered(1))
        return self

    def undo(self):
        self.field = self._history.pop()
        return self.do(events.Undone())

    def send(self):
        return self.do(events.Flush(finished=True))
