"""The page's calls for learning from files. They run in a Python of their own, which ends with the job."""

import re
import time
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

from foreword.errors import ForewordError
from foreword.learning import exports
from foreword.learning.lesson import Lesson
from foreword.model import Model
from foreword.page.session import Session
from foreword.readers.attachments import without_attachments
from foreword.readers.columns import ColumnNeededError
from foreword.readers.errors import NoTextError
from foreword.readers.files import File
from foreword.readers.hints import Hints
from foreword.readers.study import Study, fingerprints, teach

Report = dict[str, Any]

_SECONDS_BETWEEN_REPORTS = 0.1
_LISTED_AUTHORS = 200
_LISTED_WORDS = 12
_ADVICE_FOR_COMMANDS = re.compile(r", or (?:name an|give it with) --.*")


class FileLearning:
    def __init__(self) -> None:
        self._steps: Generator[Report, Any] | None = None

    def start_learning(self, session: Session, paths: list[str], learned: dict[str, int]) -> None:
        """`learned` holds the fingerprints of the texts that the user's memory has already."""
        self._steps = _learn(list(map(Path, paths)), session.predictor.model, learned)

    def continue_learning(self, session: Session, answer: Any = None) -> Report:
        """Work a little, and report the `share` done; or `ask` something; or give the `lesson`."""
        assert self._steps
        deadline = time.monotonic() + _SECONDS_BETWEEN_REPORTS
        try:
            report = self._steps.send(answer)
            while "share" in report and time.monotonic() < deadline:
                report = next(self._steps)
        except ForewordError as error:
            raise ForewordError(_for_the_page(str(error))) from error
        except MemoryError:
            raise ForewordError(
                "There is not enough memory here; try `foreword learn` on a computer"
            ) from None
        return report


def _learn(paths: list[Path], model: Model, learned: dict[str, int]) -> Generator[Report, Any]:
    study, hints = Study(), Hints(knows=model.knows)
    for path in paths:
        given = File.on_disk(path, path.name)
        for file in without_attachments(given.members()) if given.is_archive else [given]:
            hints = yield from _read(study, file, hints, given.is_archive)
    if not study.kinds:
        raise ForewordError(study.left_out[0] if study.left_out else "There are no files in it")

    me = None
    if study.authors:
        me = yield {"ask": "authors", "authors": study.authors.most_common(_LISTED_AUTHORS)}
    texts, lesson, done = study.texts(me, learned), Lesson(model), 0
    total = sum(len(text.lines) - text.learned for text in texts)
    for characters in teach(lesson, (text.unlearned for text in texts)):
        done += characters
        yield {"share": done / total}

    memory = lesson.memory()
    memory.texts = fingerprints(texts)
    yield {
        "lesson": exports.encode(exports.Export(memory, [], {})),
        "words": lesson.length,
        "files": [text.label for text in texts if text.unlearned.text],
        "known": sum(bool(text.learned) for text in texts),
        "own_words": memory.own_words(_LISTED_WORDS),
        "left_out": list(map(_for_the_page, study.left_out)),
    }


def _read(study: Study, file: File, hints: Hints, is_in_archive: bool) -> Generator[Report, Any, Hints]:
    """Returns the hints for the next file, which may well have the same columns."""
    try:
        yield from _reporting(study.read(file, hints, is_in_archive))
    except ColumnNeededError as error:
        if hints.column:
            return (yield from _read(study, file, hints._replace(column=None), is_in_archive))
        hints = hints._replace(column=(yield {"ask": "column", "file": file.label, "columns": error.columns}))
        yield from _reporting(study.read(file, hints, may_lack_text=True))
    except NoTextError as error:
        study.left_out.append(str(error))
    return hints


def _reporting(steps: Iterator[None]) -> Iterator[Report]:
    return ({"share": None} for _ in steps)


def _for_the_page(message: str) -> str:
    return _ADVICE_FOR_COMMANDS.sub("", message)


_JOB = FileLearning()
CALLS = (_JOB.start_learning, _JOB.continue_learning)
