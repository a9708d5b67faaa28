"""Keystrokes in the page, with correction and learning on: from the key to the new suggestions."""

import json
import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import mean, median, quantiles

from playwright.sync_api import Page

from benchmarks.browser import chromium, hosted
from benchmarks.harness import Options, Row
from foreword import layouts
from foreword.editing.events import Point
from foreword_builder.site.assembly import assemble

TIMED_KEYS = 2000
COMPARED_KEYS = 300
ENDURED_KEYS = 100_000
FIRST_KEY_MS = 1500  # a person's pause before typing, in which the page builds its indexes
MESSAGE = 250  # characters, after which a short note is sent and another begun
# The spread of thumb taps around a key's centre, in key units (Fowler et al., 2015).
TAP_SPREAD = (0.32, 0.20)

Tap = tuple[str, Point | None]


def measure(options: Options) -> Iterable[Row]:
    lines = [
        line for file in sorted((options.data / "corpus" / "dev").glob("*.txt")) for line in _lines(file)
    ]
    random.Random(0).shuffle(lines)
    text = " ".join(lines)
    swipes = [json.loads(line)["points"] for line in _lines(options.data / "eval" / "swipes.jsonl")[:200]]
    with hosted(assemble()) as url, chromium(options.scratch / "keystrokes-profile") as context:
        page = context.new_page()
        page.goto(url)
        page.wait_for_selector("html[data-engine=ready][data-offline=ready]", state="attached")
        page.evaluate(Path(__file__).with_suffix(".js").read_text(encoding="utf-8").rstrip(";\n"))
        page.wait_for_timeout(FIRST_KEY_MS)
        yield from _round_trips(page, text[:TIMED_KEYS], swipes)
        yield from _large_texts(page, text[-50_000:], text[TIMED_KEYS : TIMED_KEYS + COMPARED_KEYS])
        yield from _endurance(page, text[:ENDURED_KEYS])


def _round_trips(page: Page, text: str, swipes: list[list[Point]]) -> Iterator[Row]:
    times, long_tasks = [], 0
    for message in _messages(text):
        _call(page, "open", "")
        times += _times(page, "tap", _taps(message))
        long_tasks += page.evaluate("bench.longTasks()")
    yield Row("a keystroke in the page, median", "ms", median(times), limit=3)
    yield Row("a keystroke in the page, 99th percentile", "ms", quantiles(times, n=100)[-1], limit=16)
    yield Row("main-thread tasks over 50 ms while typing", "tasks", long_tasks, limit=0)
    _call(page, "open", "")
    yield Row("a swipe in the page, slowest", "ms", max(_times(page, "swipe", swipes)), limit=50)


def _large_texts(page: Page, large: str, keys: str) -> Iterator[Row]:
    """Physical keys, which also draw the inline completion. The browser's own edit is not our share."""

    def our_share(opening: str, typed: str) -> float:
        _call(page, "open", opening)
        return mean(_times(page, "press", typed, "ours"))

    our_share("", keys)  # so that neither side pays for first sight of these words
    short = our_share("", keys)
    for what, opening, typed in [
        ("a page holding 50 KB", f"{large} ", keys),
        ("a 10,000-letter word", "a" * 10_000, "b" * COMPARED_KEYS),
    ]:
        ours = our_share(opening, typed)
        yield Row(f"our share of a keystroke in {what}, mean", "ms", ours, short, "a short note", limit=1.5)
        yield Row(
            f"main-thread tasks over 50 ms in {what}", "tasks", page.evaluate("bench.longTasks()"), limit=0
        )
    short_jumps, jumps = (_going_back(page, text) for text in (keys, large))
    what = "going back to a word in 50 KB"
    yield Row(f"{what}, median", "ms", median(jumps), median(short_jumps), "a short note")
    yield Row(f"{what}, slowest", "ms", max(jumps), limit=150)


def _going_back(page: Page, text: str) -> list[float]:
    _call(page, "open", text)
    return _times(page, "jump", random.Random(0).sample(range(len(text)), 100))


def _endurance(page: Page, text: str) -> Iterator[Row]:
    tools = page.context.new_cdp_session(page)
    sizes = []
    for half in (text[: len(text) // 2], text[len(text) // 2 :]):
        for message in _messages(half):
            _call(page, "open", "")
            _call(page, "hurry", _taps(message))
        tools.send("HeapProfiler.collectGarbage")
        # The heap grows in steps of a fifth, so growth is judged by the part in use.
        wasm, used = page.workers[-1].evaluate("[pyodide._module.HEAP8.length, pyodide._module._sbrk(0)]")
        sizes.append((wasm / 1e6, (used + tools.send("Runtime.getHeapUsage")["usedSize"]) / 1e6))
    (_, halfway), (wasm_heap, at_end) = sizes
    yield Row(f"wasm heap after {len(text):,} keystrokes", "MB", wasm_heap, limit=96)
    yield Row(
        f"wasm and script memory in use after {len(text):,} keystrokes",
        "MB",
        at_end,
        halfway,
        "half way",
        1.05,
    )


def _lines(file: Path) -> list[str]:
    return file.read_text(encoding="utf-8").splitlines()


def _messages(text: str) -> list[str]:
    return [text[start : start + MESSAGE] for start in range(0, len(text), MESSAGE)]


def _taps(text: str) -> list[Tap]:
    """The keys that a thumb hits when it aims for this text."""
    layout, noise = layouts.built_in("en"), random.Random(text)
    taps: list[Tap] = []
    for char in text:
        x, y = layout.centres.get(char, (-99, -99))
        point = (noise.gauss(x, TAP_SPREAD[0]), noise.gauss(y, TAP_SPREAD[1]))
        hit = layout.key_at(point)
        taps.append((hit, point) if hit else (char, None))
    return taps


def _call(page: Page, name: str, argument: object) -> list[dict[str, float]]:
    answer: list[dict[str, float]] = page.evaluate(f"argument => bench.{name}(argument)", argument)
    return answer


def _times(page: Page, name: str, argument: object, part: str = "whole") -> list[float]:
    return [each[part] for each in _call(page, name, argument)]
