"""Learning from files: how its time grows, and the page's start after a million words."""

import time
from collections import deque
from collections.abc import Iterator
from statistics import median

from benchmarks.browser import chromium, hosted
from benchmarks.harness import Options, Row, blog_lines
from benchmarks.learning import LIMIT, ROUNDS, open_page, upload
from foreword.learning.lesson import Lesson
from foreword.model import Model
from foreword.readers.study import Excerpt, teach
from foreword_builder.site.assembly import assemble

SMALL, LARGE = 100_000, 1_000_000


def measure(options: Options) -> Iterator[Row]:
    texts = {words: "\n".join(blog_lines(options, words)) for words in (SMALL, LARGE)}
    what = "Learning a million words from a file"
    yield Row(what, "s", _seconds(texts[LARGE]), _seconds(texts[SMALL]), "a tenth of them", 12)

    with hosted(assemble()) as url:
        in_page = {}
        for words, text in texts.items():
            path = options.scratch / f"{words}.txt"
            path.write_text(text, encoding="utf-8")
            with chromium(options.scratch / str(words)) as context:
                in_page[words] = upload(open_page(context, url), "Choose", path)
        yield Row(f"{what}, in the page", "s", in_page[LARGE], in_page[SMALL], "a tenth of them", 12)

        starts: dict[str, list[float]] = {"new": [], str(LARGE): []}
        for _ in range(ROUNDS + 1):
            for profile, times in starts.items():
                with chromium(options.scratch / profile) as context:
                    times.append(open_page(context, url).evaluate("readyAt"))
        new, taught = (median(times[1:]) for times in starts.values())
        yield Row("Start-up after that, median", "ms", taught, new, "a new user", LIMIT)


def _seconds(text: str) -> float:
    lesson, start = Lesson(Model.load()), time.process_time()
    deque(teach(lesson, [Excerpt(text)]), 0)
    lesson.memory()
    return time.process_time() - start
