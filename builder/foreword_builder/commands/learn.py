"""`foreword learn`: your own writing, as an export for the page to import."""

import argparse
import logging
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from foreword import ForewordError, Predictor
from foreword.learning import Memory, exports
from foreword.learning.lesson import Lesson
from foreword.model import DEFAULT_MODEL, Model
from foreword.readers.hints import Hints
from foreword.readers.passages import is_by
from foreword.readers.study import Excerpt, Study, Text, fingerprints, teach
from foreword_builder import outputs
from foreword_builder.corpus import arguments
from foreword_builder.corpus.inputs import find_input
from foreword_builder.corpus.language import detect_language
from foreword_builder.corpus.sources import text_source, whose_messages
from foreword_builder.evaluation.held_out import describe_gain, hold_out
from foreword_builder.sections import format_sections
from foreword_builder.stock import stock_model_for
from foreword_builder.workers import collect_garbage_seldom

_LISTED_NAMES = 20
_LISTED_FILES = 5

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help=arguments.INPUT_HELP)
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar="FILE", help="the export to write"
    )
    parser.add_argument("--learned", type=Path, metavar="FILE", help="an earlier export to add to")
    parser.add_argument(
        "--model",
        help="the mode or model file that you type with (default: the shipped one of the text's language)",
    )
    arguments.add_format_arguments(parser.add_argument_group("reading"))


def run(args: argparse.Namespace) -> None:
    outputs.check([(args.output, outputs.EXPORT)], args.inputs)
    _check_nothing_is_lost(args.output, args.learned)
    collect_garbage_seldom()
    model = Model.load(args.model or DEFAULT_MODEL)
    export = exports.read(args.learned) if args.learned else exports.Export(Memory(), [], {})
    study, texts = _read(args, model, export.memory)
    name = args.model or _model_for(texts)
    if name not in (args.model, DEFAULT_MODEL):
        model = Model.load(name)

    lesson = Lesson(model)
    rest, held_out = hold_out([text.unlearned for text in texts])
    _teach(lesson, rest)
    trial = export.memory.copy()
    trial.absorb(lesson.memory())
    gain = describe_gain(Predictor(model, export.memory), Predictor(model, trial), held_out)
    _teach(lesson, held_out)
    if not lesson.length and not any(text.learned for text in texts):
        raise ForewordError(f"there are no words to learn in {', '.join(args.inputs)}")

    learned = lesson.memory()
    learned.texts = fingerprints(texts)
    export.memory.absorb(learned)
    outputs.write(args.output, exports.encode(export).encode())
    kept = len(learned.vocabulary.scores)
    sections = {
        "Read": list(_what_was_read(study, texts)),
        "Learned": [f"{lesson.length:,} words for the model {name}; {kept:,} different ones are kept"],
        "Your words": [", ".join(learned.own_words(_LISTED_NAMES))],
        "Wrote": [
            f"{args.output}: import it under Menu, My data. It holds your phrases, so do not publish it."
        ],
        "Gain": [gain],
    }
    print(format_sections(sections), file=outputs.console(args.output))


def _check_nothing_is_lost(output: Path, added_to: Path | None) -> None:
    """An export from the page holds more than this command could make again."""
    if not (output.is_file() and output.stat().st_size) or (added_to and output.samefile(added_to)):
        return
    memory, drafts, _ = exports.read(output)
    choices = memory.choices
    if drafts or memory.vocabulary.clock or choices.added or choices.blocked or choices.shortcuts:
        raise ForewordError(
            f"{output} holds what you typed or chose, and would be overwritten; "
            f"name another file, or add to it with --learned {output}"
        )


def _read(args: argparse.Namespace, model: Model, memory: Memory) -> tuple[Study, list[Text]]:
    me = None if args.everyone else args.me
    study, hints = Study(), Hints(args.encoding, args.column, me, model.knows)
    for given in args.inputs:
        files, is_collection = find_input(given)
        for file in files:
            deque(study.read(file, hints, may_lack_text=is_collection), 0)
    for reason in study.left_out[:_LISTED_FILES]:
        log.warning("left out: %s", reason)
    if study.authors and not args.everyone and not any(is_by(author, args.me) for author in study.authors):
        raise ForewordError(whose_messages("the input", study.authors, args.me))
    return study, study.texts(me, memory.texts)


def _model_for(texts: list[Text]) -> str:
    """The model decides which words are the user's own, and which cues give a secret away."""
    language = detect_language([text_source("", (text.lines for text in texts))]) if texts else "en"
    return stock_model_for(language) or DEFAULT_MODEL


def _teach(lesson: Lesson, excerpts: list[Excerpt]) -> None:
    total = sum(len(excerpt.text) for excerpt in excerpts)
    with tqdm(desc="Learning", total=total, unit_scale=True, leave=False, disable=None) as bar:
        for characters in teach(lesson, excerpts):
            bar.update(characters)


def _what_was_read(study: Study, texts: list[Text]) -> Iterator[str]:
    for kind, count in study.kinds.items():
        yield f"{kind}: {_files(count)}"
    if study.left_out:
        yield f"left out, as not writing: {_files(len(study.left_out))}"
    if others := study.kinds.total() - len(texts):
        yield f"with nothing by you (for another name of yours, repeat --me): {_files(others)}"
    if known := sum(bool(text.learned) for text in texts):
        yield f"learned before, in whole or part, and not counted again: {_files(known)}"


def _files(count: int) -> str:
    return "1 file" if count == 1 else f"{count:,} files"
