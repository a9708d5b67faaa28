"""What a file cannot say of itself."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from foreword.model import Model
from foreword.readers.wrapping import Knows


@cache
def _stock_model() -> Model:
    return Model.load()


class Hints(NamedTuple):
    encoding: str | None = None
    column: str | None = None  # of a table or of JSON records: the one with the text
    me: Sequence[str] | None = None  # the user's names; if given, other people's passages may be left empty
    knows: Knows = lambda word: _stock_model().knows(word)
