"""The user's options, and the little that the text itself cannot tell the editor."""

from enum import Enum, auto
from typing import Literal, NamedTuple

from foreword.decoding.written import Written
from foreword.editing.aim import Aim
from foreword.editing.events import Shift, Tap
from foreword.editing.pending import Commit, PendingText

# A place in the text is known again by this many characters before it.
ANCHOR = 16
_MOST_KEPT = _MOST_ENTRIES = 200


class Options(NamedTuple):
    suggestions: int = 5
    strength: int = 2
    filter_profanity: bool = True
    auto_capitalize: bool = True
    backspace_undoes: bool = True
    double_space_period: bool = True
    device_keyboard: bool = False  # it makes its own corrections, so we only suggest and expand shortcuts


class Spacing(Enum):
    PLAIN = auto()
    TYPED = auto()  # the last key was the space bar: a second one may end the sentence
    AUTOMATIC = auto()  # a pick or a swipe brought the last space: it gives way to punctuation
    OWED = auto()  # a pick in mid-text brought no space: the next word needs one
    DEFERRED = auto()  # the space bar followed such a pick: its space goes in with the next key


class Capital(Enum):
    NONE = auto()
    FRESH = auto()  # the last key was given a capital
    AUTOMATIC = auto()  # the chunk at the caret was given a capital that was not typed
    REFUSED = auto()  # the user deleted a fresh capital or a small first letter, and so wants a small one

    def after_key(self) -> "Capital":
        return Capital.AUTOMATIC if self in (Capital.FRESH, Capital.AUTOMATIC) else Capital.NONE


class Replacement(NamedTuple):
    """The editor's last change, for as long as it can be taken back: `text + tail` ends at the caret."""

    kind: Literal["correction", "revision", "pick", "swipe"]
    typed: str
    text: str
    tail: str
    saved: int = 0
    alternatives: tuple[str, ...] = ()
    revised: "Replacement | None" = None  # the word before, which was changed in the same step

    @property
    def length(self) -> int:
        return len(self.text) + len(self.tail)


class Original(NamedTuple):
    """What stood in a place before the editor changed it."""

    anchor: str
    typed: str


class History(NamedTuple):
    """What is remembered about a text wherever its caret goes."""

    kept: tuple[str, ...] = ()  # folded words whose correction the user refused
    originals: tuple[Original, ...] = ()
    restored: tuple[Original, Commit] | None = None  # a name just put back, to be learned if it stands
    entries: tuple[tuple[str, Written], ...] = ()  # words that were tapped or swiped, with their anchors


class State(NamedTuple):
    spacing: Spacing = Spacing.PLAIN
    capital: Capital = Capital.NONE
    taps: tuple[Tap | None, ...] = ()  # one for each character that our keys put in the chunk at the caret
    last: Replacement | None = None
    borrowed: int = 0  # so many characters ago, a mark took the place of an automatic space
    previous: Written | None = None  # the word before the chunk at the caret, while it may be revised
    is_typing: bool = False  # the caret came here by typing, and not by a jump
    shift: Shift = "auto"
    aim: Aim = Aim()
    history: History = History()
    pending: PendingText = PendingText()

    @property
    def kept(self) -> tuple[str, ...]:
        return self.history.kept

    def settled(self) -> "State":
        """What outlasts the word at the caret."""
        return State(
            is_typing=True, shift=self.shift, aim=self.aim, history=self.history, pending=self.pending
        )

    def moved(self) -> "State":
        """What outlasts a jump of the caret."""
        return State(shift=self.shift, aim=self.aim, history=self.history)

    def keeping(self, word: str) -> "State":
        return self if word in self.kept else self.remembering(kept=(*self.kept[1 - _MOST_KEPT :], word))

    def having_written(self, before: str, written: Written) -> "State":
        """Keep a word's taps or readings, for the next word to revise it and for going back to it."""
        state = self._replace(previous=written)
        if not (written.taps or written.swiped):
            return state
        return state.remembering(
            entries=(*self.history.entries[1 - _MOST_ENTRIES :], (before[-ANCHOR:], written))
        )

    def remembering(self, **changes: object) -> "State":
        return self._replace(history=self.history._replace(**changes))  # type: ignore[arg-type]
