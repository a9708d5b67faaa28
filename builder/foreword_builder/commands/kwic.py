"""`foreword kwic`: a key word in context."""

import argparse
import unicodedata

from foreword.errors import ForewordError
from foreword.tokenizer import is_word, normalise, split_chunk
from foreword_builder.corpus import arguments, sampling
from foreword_builder.evaluation.tables import format_table, printable
from foreword_builder.report.concordance import Concordance


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("word", metavar="WORD", help="in any case")
    parser.add_argument(
        "-n",
        "--lines",
        type=arguments.positive,
        default=10,
        metavar="N",
        help="to show from each source (default: %(default)s)",
    )
    parser.add_argument(
        "--width",
        type=arguments.positive,
        default=35,
        metavar="N",
        help="characters on each side (default: %(default)s)",
    )
    parser.add_argument(
        "--span",
        type=arguments.positive,
        default=4,
        metavar="N",
        help="words on each side that count as near (default: %(default)s)",
    )
    parser.add_argument(
        "--associates",
        type=arguments.positive,
        default=15,
        metavar="N",
        help="how many to list (default: %(default)s)",
    )
    arguments.add_input_arguments(parser)


def run(args: argparse.Namespace) -> None:
    word = normalise(args.word.strip())
    if not is_word(word) or split_chunk(word, ()) != (word,):
        raise ForewordError(f"{args.word!r} is not one word: give letters, with an apostrophe at most")
    sources = sampling.sample(arguments.sources_from(args), args.sample, args.seed)
    concordance = Concordance(word, args.span)
    for source in sources:
        print(printable(source.name))
        for context in concordance.read(source, args.lines, args.width):
            padding = " " * (args.width - _columns(context.before))
            print(printable(f"  {padding}{context.before}[{context.word}]{context.after}"), flush=True)
        found = concordance.occurrences[source.name]
        print(f"  {found:,} {'occurrence' if found == 1 else 'occurrences'}\n", flush=True)
    if not concordance.occurrences:
        return
    associates = concordance.associates(args.associates)
    print(
        format_table([each._asdict() for each in associates])
        if associates
        else "No word is near it often enough to tell."
    )


def _columns(text: str) -> int:
    """How wide a terminal draws it."""
    return sum(
        2 if unicodedata.east_asian_width(each) in "WF" else unicodedata.category(each) not in ("Mn", "Cf")
        for each in text
    )
