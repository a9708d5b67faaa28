"""What learning gains on lines of the same writing that it has not seen."""

import zlib
from collections.abc import Sequence
from itertools import groupby

from foreword import Predictor
from foreword.learning.reading import CHARACTERS_OF_CONTEXT
from foreword.readers.study import Excerpt
from foreword_builder.evaluation.prediction import QuickMeasure

_SHARE = 0.1
_MOST_WORDS = 1500  # typing them twice takes a few seconds
_FEWEST_WORDS = 50
_LONGEST_LINE = 400  # in words: one longer would be all of the test


def hold_out(excerpts: Sequence[Excerpt]) -> tuple[list[Excerpt], list[Excerpt]]:
    """The runs of lines to learn first, and those to test on. The repeats of a line go with it."""
    texts = [excerpt.text for excerpt in excerpts]
    lines = [text.splitlines(keepends=True) for text in texts]
    wanted = min(_SHARE * sum(text.count(" ") + text.count("\n") for text in texts), _MOST_WORDS)
    held, words = set[str](), 0
    for line in sorted(
        {line for each in lines for line in each}, key=lambda line: (zlib.crc32(line.encode()), line)
    ):
        if words >= wanted:
            break
        if (length := len(line.split())) <= min(_LONGEST_LINE, wanted):
            held.add(line)
            words += length
    rest, held_out = list[Excerpt](), list[Excerpt]()
    for (_, before), each in zip(excerpts, lines, strict=True):
        for is_held, run in groupby(each, held.__contains__):
            text = "".join(run)
            (held_out if is_held else rest).append(Excerpt(text, before))
            before = (before + text)[-CHARACTERS_OF_CONTEXT:]
    return rest, held_out


def describe_gain(before: Predictor, after: Predictor, held_out: Sequence[Excerpt]) -> str:
    lines = list(dict.fromkeys(line.strip() for text, _ in held_out for line in text.splitlines()))
    old, new = (QuickMeasure(keyboard).measure(lines, timed=False).figures() for keyboard in (before, after))
    if (new["words"] or 0) < _FEWEST_WORDS:
        return "There is too little new text to hold any out and measure."
    saved, predicted = (f"from {old[name]:.1f}% to {new[name]:.1f}%" for name in ("ksr5", "top5"))
    return (
        f"On {new['words']:,} words held out, keystrokes saved went {saved}, "
        f"and next words among the five suggestions {predicted}."
    )
