"""SwiftKey's LM Challenge protocol: one tab-separated command a line, and one line back for `predict`."""

from collections.abc import Iterable, Iterator
from math import inf

from foreword import Predictor
from foreword.errors import ForewordError
from foreword.tokenizer import fold, trailing_word

# The challenge reports the hit rate in the first 20.
_PREDICTIONS = 20


def converse(keyboard: Predictor, commands: Iterable[str]) -> Iterator[str]:
    """The answers to `commands`, each given before the next command is read."""
    for number, line in enumerate(commands, 1):
        match line.rstrip("\r\n").split("\t"):
            case ["predict"]:
                yield _format(_complete(keyboard, ""))
            case ["predict", text]:
                yield _format(_complete(keyboard, text))
            case ["predict", text, *candidates]:
                yield _format(_score(keyboard, text, candidates))
            case ["train", *text]:
                keyboard.learn(" ".join(text))
            case ["clear"]:
                keyboard = Predictor(keyboard.model)
            case [""]:
                continue
            case [command, *_]:
                raise ForewordError(f"line {number}: expected predict, train or clear, not {command[:40]!r}")


def _complete(keyboard: Predictor, text: str) -> Iterator[tuple[str, float]]:
    """What would follow `text`. The protocol can only append, so corrections are left out."""
    typed = trailing_word(text)
    for suggestion in keyboard.rank(text.removesuffix(typed), typed, _PREDICTIONS):
        start, rest = suggestion.text[: len(typed)], suggestion.text[len(typed) :]
        if rest and fold(start) == fold(typed):
            yield rest, suggestion.log_prob


def _score(keyboard: Predictor, text: str, candidates: list[str]) -> list[tuple[str, float]]:
    """Candidates that the keyboard does not know get no score."""
    typed = trailing_word(text)
    context = keyboard.context(text.removesuffix(typed))
    words = {candidate: fold(typed + candidate) for candidate in candidates}
    scores = {each: context.log_prob(word) for each, word in words.items() if keyboard.lexicon.knows(word)}
    return sorted((pair for pair in scores.items() if pair[1] > -inf), key=lambda pair: -pair[1])


def _format(scored: Iterable[tuple[str, float]]) -> str:
    return "\t".join(f"{text}\t{score:.4f}" for text, score in scored)
