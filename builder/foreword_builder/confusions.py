"""Counting the slips in a list of misspellings, for the decoders' error model."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import inf

from foreword.decoding.confusions import LONGEST_PLACE, places, slip_keys, to_text
from foreword.decoding.parameters import Parameters
from foreword.decoding.slips import Slips, Typed
from foreword.layouts import Layout

# Rarer ones would move no cost by much.
_LEAST_SLIPS, _LEAST_PLACES = 3, 30
_MOST_EDITS = 2

Edit = tuple[int, int, str]  # the range of the meant word, and what was typed for it


def count_confusions(pairs: Iterable[tuple[str, str]], layout: Layout) -> str:
    """The table for a model file, from pairs of a misspelling and its word, both folded."""
    slips, made, met = Slips(layout, Parameters()), Counter[str](), Counter[str]()
    for wrong, meant in pairs:
        cost, edits = _cheapest(Typed(slips, wrong), meant, 0, 0, _MOST_EDITS)
        if cost < inf:
            met.update(_every_place(meant))
            for start, end, typed in edits:
                left, right = places(meant, start, end)
                made.update(slip_keys(left, right, typed) if len(left) <= LONGEST_PLACE else ())
    return to_text(
        {key: count for key, count in made.items() if count >= _LEAST_SLIPS}
        | {key: count for key, count in met.items() if count >= _LEAST_PLACES}
    )


def _every_place(word: str) -> Iterator[str]:
    padded = f"^{word}$"
    for length in range(1, LONGEST_PLACE + 1):
        yield from (padded[at : at + length] for at in range(len(padded) - length + 1))


def _cheapest(typed: Typed, meant: str, i: int, j: int, allowed: int) -> tuple[float, list[Edit]]:
    """The edits that the decoder would explain the rest of the word by, and their cost."""
    while i < len(typed.word) and j < len(meant) and typed.word[i] == meant[j]:
        i, j = i + 1, j + 1
    if i == len(typed.word) and j == len(meant):
        return 0.0, []
    ways: list[tuple[float, list[Edit]]] = [(inf, [])]
    for cost, next_i, next_j in typed.edits(i, j, meant) if allowed else ():
        rest, edits = _cheapest(typed, meant, next_i, next_j, allowed - 1)
        ways.append((cost + rest, [(j, next_j, typed.word[i:next_i]), *edits]))
    return min(ways, key=lambda way: way[0])
