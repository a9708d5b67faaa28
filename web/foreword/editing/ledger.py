"""Which text may be learned: whole chunks that the user wrote here, once they stand, each one once."""

import re
from typing import NamedTuple

_CONTEXT = 100
# Far more than the two or three chunks that are ever waiting, unless they are junk.
_MOST_WAITING = 400
_WORD_RUN = re.compile(r"[^\s.,!?;:…\"“”()]+")
_LAST_CHUNK = re.compile(r"(?<!\S)\S*+\Z")
_FIRST_CHUNK = re.compile(r"\S*")


class Commit(NamedTuple):
    before: str  # context only; words that the user did not type are masked
    text: str


class Ledger(NamedTuple):
    """The text that ends at the caret, in three parts."""

    foreign: str = ""  # pasted, restored or written earlier
    reported: str = ""
    waiting: str = ""

    def follow(self, before: str, removed: int, added: int) -> "Ledger":
        """Take note that the user removed, then added, so many characters to leave the text `before`."""
        waiting = min(max(len(self.waiting) - removed, 0) + added, _MOST_WAITING, len(before))
        reported = max(len(self.reported) - max(removed - len(self.waiting), 0), 0)
        end = len(before) - waiting
        start = max(end - min(reported, _CONTEXT), 0)
        return Ledger(before[max(end - _CONTEXT - 1, 0) : start], before[start:end], before[end:])

    def report_settled(self, held: int) -> "tuple[Ledger, Commit | None]":
        """Report all but the last `held` characters, which a backspace or a tap may yet take back.

        Only between words: learning makes the predictor read the text afresh, as a new word does anyway.
        """
        return (
            self._report_to(max(len(self.waiting) - held, 0)) if self.waiting[-1:].isspace() else (self, None)
        )

    def report_all(self, finished: bool) -> "tuple[Ledger, Commit | None]":
        """Report every whole chunk. The one at the caret is whole only if the user has `finished`."""
        return self._report(len(self.waiting)) if finished else self._report_to(len(self.waiting))

    def _report_to(self, limit: int) -> "tuple[Ledger, Commit | None]":
        cut = _LAST_CHUNK.search(self.waiting[:limit])
        return self._report(cut.start() if cut else 0)

    def _report(self, end: int) -> "tuple[Ledger, Commit | None]":
        if not self.waiting[:end].strip():
            return self, None
        foreign, reported, text = self.foreign, self.reported, self.waiting[:end]
        if (foreign + reported)[-1:].strip():
            # The first chunk began before this run of typing did.
            glued = _FIRST_CHUNK.findall(text)[0]
            foreign, reported, text = foreign + reported + glued, "", text[len(glued) :]
        commit = Commit(_WORD_RUN.sub("@_", foreign) + reported, text) if text.strip() else None
        return Ledger(foreign, reported + text, self.waiting[end:]), commit
