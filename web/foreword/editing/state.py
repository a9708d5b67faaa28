"""The user's options, and the little that the text itself cannot tell the editor."""

from enum import Enum, auto
from typing import Literal, NamedTuple

from foreword.editing.events import Point
from foreword.editing.ledger import Ledger


class Options(NamedTuple):
    suggestions: int = 5
    strength: int = 2
    filter_profanity: bool = True
    auto_capitalize: bool = True
    backspace_undoes: bool = True
    double_space_period: bool = True
    device_keyboard: bool = False  # it makes its own corrections, so we only suggest


class Spacing(Enum):
    PLAIN = auto()
    TYPED = auto()  # the last key was the space bar: a second one may end the sentence
    AUTOMATIC = auto()  # a pick or a swipe brought the last space: it gives way to punctuation
    OWED = auto()  # a pick in mid-text brought no space: the next word needs one


class Capital(Enum):
    NONE = auto()
    FRESH = auto()  # the last key was given a capital
    AUTOMATIC = auto()  # the chunk at the caret was typed without the capital that it starts with
    REFUSED = auto()  # the user deleted a fresh capital, and so wants a small letter

    def after_key(self) -> "Capital":
        return Capital.AUTOMATIC if self in (Capital.FRESH, Capital.AUTOMATIC) else Capital.NONE


class Replacement(NamedTuple):
    """The editor's last change, for as long as it can be taken back: `text + tail` ends at the caret."""

    kind: Literal["correction", "pick", "swipe"]
    typed: str
    text: str
    tail: str
    fresh: bool = True  # no key has come since
    saved: int = 0
    alternatives: tuple[str, ...] = ()

    @property
    def length(self) -> int:
        return len(self.text) + len(self.tail)


class State(NamedTuple):
    spacing: Spacing = Spacing.PLAIN
    capital: Capital = Capital.NONE
    taps: tuple[Point | None, ...] = ()  # one for each character that our keys put in the word at the caret
    last: Replacement | None = None
    kept: tuple[str, ...] = ()  # folded words whose correction the user refused
    ledger: Ledger = Ledger()

    def settled(self) -> "State":
        """What outlasts the word at the caret."""
        return State(kept=self.kept, ledger=self.ledger)

    def keeping(self, word: str) -> "State":
        return self._replace(kept=(*self.kept[1 - _MOST_KEPT :], word))


_MOST_KEPT = 200
