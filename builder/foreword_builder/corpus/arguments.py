"""The command-line arguments that every command with a corpus shares."""

import argparse
import errno
import math
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from foreword import layouts
from foreword.errors import ForewordError
from foreword.languages import Language
from foreword.model.format import LARGEST_FILE
from foreword.readers.errors import NoTextError
from foreword.tokenizer import fold
from foreword_builder import interrupts
from foreword_builder.corpus.inputs import read_text
from foreword_builder.corpus.language import infer_language
from foreword_builder.corpus.options import ALL_FILTERS, FILTERS, PRIVACY_FLOOR, CorpusOptions
from foreword_builder.corpus.sources import Source, find_sources
from foreword_builder.wordlists.outside import words_of
from foreword_builder.workers import MAX_DEFAULT_JOBS, Workers, collect_garbage_seldom

_UNITS = {"": 1, "b": 1, "kb": 10**3, "mb": 10**6, "k": 2**10, "kib": 2**10, "m": 2**20, "mib": 2**20}
_SMALLEST_SIZE = 1000
INPUT_HELP = "text, documents, chats, mail or tables; folders or archives of those; or - for standard input"


def add_input_arguments(parser: argparse.ArgumentParser, required: bool = True) -> None:
    parser.add_argument(
        "inputs",
        nargs="+" if required else "*",
        metavar="INPUT",
        help=INPUT_HELP,
    )
    group = parser.add_argument_group("reading")
    group.add_argument("--locale", help="which to take from a folder or archive with several, such as en_US")
    add_format_arguments(group)
    group.add_argument(
        "--language",
        type=language,
        help="a code such as de (default: from a locale in the file names, or else detected)",
    )
    group.add_argument(
        "--sample", type=fraction, default=1.0, metavar="SHARE", help="use this share of the lines"
    )
    group.add_argument("--seed", type=int, default=0, help="of samples and splits (default: 0)")


def add_format_arguments(group: argparse._ActionsContainer) -> None:
    group.add_argument("--encoding", type=encoding, help="of the inputs (default: detected for each file)")
    group.add_argument("--column", metavar="NAME", help="of a CSV or JSON Lines file: the one with the text")
    group.add_argument(
        "--me",
        action="append",
        default=[],
        metavar="NAME",
        help="your name or address in a chat or mailbox, whose other messages are left out; may be repeated",
    )
    group.add_argument("--everyone", action="store_true", help="read a chat or mailbox whoever wrote it")


def add_cleaning_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("vocabulary and filters")
    group.add_argument(
        "--min-count",
        type=positive,
        default=PRIVACY_FLOOR,
        metavar="N",
        help="leave out rarer words and phrases (default: %(default)s; less can leak private text)",
    )
    group.add_argument("--vocabulary-size", type=positive, metavar="N", help="keep at most N words")
    group.add_argument(
        "--coverage",
        type=fraction,
        metavar="SHARE",
        help="keep only the words that make up this share of the text",
    )
    group.add_argument(
        "--exclude",
        action="append",
        default=[],
        metavar="WORDS",
        help="leave out these words, as in Anna,Weber",
    )
    group.add_argument("--exclude-file", metavar="FILE", help="leave out the words in this file")
    group.add_argument(
        "--profanity", metavar="FILE", help="words never to offer, in place of the language's list"
    )
    group.add_argument(
        "--profile", metavar="FILE", help="a language's TOML file, in place of the built-in one"
    )
    add_filter_argument(group)


def add_filter_argument(group: argparse._ActionsContainer) -> None:
    group.add_argument(
        "--no-filter",
        action="append",
        default=[],
        choices=[*FILTERS, "all"],
        metavar="FILTER",
        help="switch off all, or one of: " + "; ".join(f"{name} ({what})" for name, what in FILTERS.items()),
    )


def add_worker_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("large corpora")
    group.add_argument(
        "--jobs",
        type=positive,
        metavar="N",
        help=f"processes (default: one a core, at most {MAX_DEFAULT_JOBS})",
    )
    group.add_argument(
        "--scheduler", metavar="ADDRESS", help="use this Dask cluster, such as tcp://host:8786"
    )
    group.add_argument(
        "--work-folder",
        metavar="FOLDER",
        help="where to spill, about four times the text's size; a cluster's workers must share it "
        "(default: the system's temporary folder)",
    )


def sources_from(args: argparse.Namespace) -> list[Source]:
    """The whole of each source, before any sampling."""
    return find_sources(
        args.inputs, args.locale, args.encoding, args.column, None if args.everyone else args.me
    )


def options_from(args: argparse.Namespace, sources: Sequence[Source]) -> CorpusOptions:
    return CorpusOptions(
        language=args.language or infer_language(sources),
        min_count=args.min_count,
        vocabulary_size=args.vocabulary_size,
        coverage=args.coverage,
        exclude=_words(" ".join(args.exclude)) | (_word_list(args.exclude_file) or frozenset()),
        profanity=_word_list(args.profanity),
        filters=filters_from(args),
        language_file=_language_file(args.profile) if args.profile else None,
    )


def filters_from(args: argparse.Namespace) -> frozenset[str]:
    return frozenset() if "all" in args.no_filter else ALL_FILTERS.difference(args.no_filter)


@contextmanager
def workspace_from(args: argparse.Namespace) -> Iterator[tuple[Workers, Path]]:
    """Workers and an empty folder. It holds the user's text, so it goes even if the run is ended."""
    collect_garbage_seldom()
    with ExitStack() as stack:
        if args.work_folder:
            Path(args.work_folder).mkdir(parents=True, exist_ok=True)
        # The leading dot keeps the folder from being read, should it lie inside an input.
        folder = tempfile.TemporaryDirectory(
            prefix=".foreword-", dir=args.work_folder, ignore_cleanup_errors=True
        )
        path = Path(stack.enter_context(folder))
        try:
            yield stack.enter_context(Workers(args.jobs, args.scheduler, progress=True)), path
        except OSError as error:
            # NumPy reports a short write with two numbers and no cause.
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) or "requested and" in str(error):
                raise ForewordError(
                    f"there is no room left in {path.parent}, where the work takes about four times the "
                    "text's size; free some, or name another place with --work-folder"
                ) from error
            raise
        interrupts.check()


def number(text: str, is_valid: Callable[[float], bool], wanted: str) -> float:
    """For an argument's `type`: the number in `text`, or an error that says what is wanted."""
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not (math.isfinite(value) and is_valid(value)):
        raise argparse.ArgumentTypeError(f"{text!r} is not {wanted}")
    return value


def positive(text: str) -> int:
    return int(number(text, lambda value: value >= 1 and value.is_integer(), "a whole number from 1 up"))


def fraction(text: str) -> float:
    whole = 100 if text.endswith("%") else 1
    return (
        number(text.removesuffix("%"), lambda value: 0 < value <= whole, "a share such as 0.1 or 10%") / whole
    )


def size(text: str) -> int:
    match = re.fullmatch(r"(\d+(?:\.\d+)?) *([a-z]*)", text.lower())
    if not match or match[2] not in _UNITS:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 500KB, 4MiB or 2000000")
    size = int(float(match[1]) * _UNITS[match[2]])
    if not _SMALLEST_SIZE <= size <= LARGEST_FILE:
        raise argparse.ArgumentTypeError(f"{size:,} bytes is not from 1KB to {LARGEST_FILE >> 20}MiB")
    return size


def encoding(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, ValueError) as error:
        raise argparse.ArgumentTypeError(f"{name!r} is not a known text encoding") from error
    return name


def language(code: str) -> str:
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*", code):
        raise argparse.ArgumentTypeError(f"{code!r} is not a language code such as en or pt-BR")
    first, *rest = re.split("[-_]", code)
    return "-".join([first.lower(), *rest])


def _language_file(path: str) -> Language:
    text = read_text(path)
    try:
        language_data = Language.parse(text)
        layouts.parse(language_data.profile.layout, "its layout")
    except ForewordError as error:
        raise ForewordError(f"{path}: {error}") from error
    return language_data


def _words(text: str) -> frozenset[str]:
    """As the tokenizer would find them, so that Anne-Marie stands for both of her names."""
    return frozenset(map(fold, words_of(text)))


def _word_list(path: str | None) -> frozenset[str] | None:
    if path is None:
        return None
    try:
        return _words(read_text(path))
    except NoTextError:
        if Path(path).read_bytes().strip():
            raise
        return frozenset()
