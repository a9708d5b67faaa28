"""Learning, word lists, ARPA and the extension, as whole processes on small and large input, in CPU time."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Options, Row, blog_lines, cpu_seconds
from foreword_builder.evaluation.words import WORD

SMALL, LARGE = 100_000, 1_000_000


def measure(options: Options) -> Iterator[Row]:
    large, small = (_seconds(options, words) for words in (LARGE, SMALL))
    for what, seconds in large.items():
        yield Row(f"{what}, a million words", "s", seconds, small[what], "a tenth of them", 12)
    arpa, model = options.scratch / "general.arpa", options.scratch / "general.msgpack"
    yield Row("`convert` of `general` to ARPA", "s", cpu_seconds("convert", "general", "-o", arpa))
    yield Row("`convert` of that to a model", "s", cpu_seconds("convert", arpa, "-o", model))
    yield Row("`extension`", "s", cpu_seconds("extension", options.scratch / "extension"))


def _seconds(options: Options, words: int) -> dict[str, float]:
    names = ("text.txt", "words.tsv", "mine.json", "model.msgpack", "model.arpa")
    text, listed, export, model, arpa = (options.scratch / name for name in names)
    prose = "\n".join(blog_lines(options, words))
    text.write_text(prose, "utf-8")
    counts = Counter(WORD.findall(prose)).most_common()
    listed.write_text("".join(f"{word}\t{count}\n" for word, count in counts), "utf-8")
    test = min((options.data / "corpus" / "dev").glob("*.txt"))
    runs: dict[str, list[str | Path]] = {
        "`learn`": ["learn", text, "-o", export],
        "`suggest --learned`": ["suggest", "see you ", "--learned", export],
        "`evaluate --learned` of 1,000 words": ["evaluate", test, "--max-words=1000", "--learned", export],
        "`build --words` of the text's word counts": ["build", "--words", listed, "-o", model],
        "`build`, with its trial against the stock model": ["build", text, "-o", model],
        "`convert` of that model to ARPA": ["convert", model, "-o", arpa],
        "`convert` back": ["convert", arpa, "-o", model],
    }
    return {what: cpu_seconds(*arguments) for what, arguments in runs.items()}
