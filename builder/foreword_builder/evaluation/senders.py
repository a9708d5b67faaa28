"""What learning gains on a person's later messages, and what it costs on other text."""

import json
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

from foreword import Predictor
from foreword.errors import ForewordError
from foreword_builder.evaluation.prediction import PredictionTally, measure_prediction

MESSAGES_LEARNED = 200


def read_senders(lines: Iterable[str]) -> list[list[str]]:
    """Each line is one sender: a JSON list of their messages, in order."""
    senders = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            messages = json.loads(line)
        except (ValueError, RecursionError):
            messages = None
        if not isinstance(messages, list) or not all(isinstance(message, str) for message in messages):
            raise ForewordError(f"line {number} is not a JSON list of messages")
        if len(messages) <= MESSAGES_LEARNED:
            raise ForewordError(
                f"line {number} needs over {MESSAGES_LEARNED} messages, and has {len(messages)}"
            )
        senders.append(messages)
    if not senders:
        raise ForewordError("there are no senders")
    return senders


def measure_senders(
    load: Callable[[], Predictor], lines: Iterable[str], other_lines: Sequence[str] = ()
) -> dict[str, float]:
    """Learn each sender's first 200 messages, then score the rest without learning more.

    Figures pool all senders' words. `other_lines` are dealt out among the senders, so that each is scored
    once before learning and once after.
    """
    senders = read_senders(lines)
    own_before, own_after, other_before, other_after = (PredictionTally() for _ in range(4))
    gains = []
    for number, messages in enumerate(senders):
        keyboard = load()
        own, other = messages[MESSAGES_LEARNED:], other_lines[number :: len(senders)]
        before = measure_prediction(keyboard, own)
        other_before += measure_prediction(keyboard, other)
        for message in messages[:MESSAGES_LEARNED]:
            keyboard.learn(message)
        after = measure_prediction(keyboard, own)
        own_before, own_after = own_before + before, own_after + after
        gains.append(_compare("", before, after).get("ksr5_gain", 0.0))
        other_after += measure_prediction(keyboard, other)
    own_figures = _compare("", own_before, own_after) | {"ksr5_gain_mean_of_senders": fmean(gains)}
    return {"senders": len(senders), **own_figures, **_compare("other_", other_before, other_after)}


def _compare(prefix: str, before: PredictionTally, after: PredictionTally) -> dict[str, float]:
    figures: dict[str, float] = {f"{prefix}words": before.words} if before.words else {}
    for name in ("top5", "ksr5"):
        first, second = before.figures()[name], after.figures()[name]
        if first is not None and second is not None:
            key = prefix + name
            figures |= {f"{key}_before": first, f"{key}_after": second, f"{key}_gain": second - first}
    return figures
