"""`foreword convert`: ARPA to a model, or a model's tables to ARPA."""

import argparse
from itertools import islice
from pathlib import Path

from foreword.errors import ModelError
from foreword.model import Model
from foreword.model.format import LARGEST_FILE, encode
from foreword.readers.decoding import decode, whole_lines
from foreword.readers.passages import lines_of
from foreword.tokenizer import RESERVED
from foreword_builder import outputs
from foreword_builder.arpa.models import make_model, words_of
from foreword_builder.arpa.reading import UNREADABLE, read_arpa
from foreword_builder.arpa.writing import arpa_lines, is_arpa
from foreword_builder.corpus import arguments
from foreword_builder.corpus.inputs import single_file
from foreword_builder.corpus.language import infer_language
from foreword_builder.corpus.sources import text_source

_WORDS_THAT_SHOW_LANGUAGE = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "input", metavar="INPUT", help="an ARPA file, perhaps compressed; or a mode or model file"
    )
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        type=Path,
        metavar="FILE",
        help="ARPA if it ends in .arpa, else a model",
    )
    group = parser.add_argument_group("from ARPA")
    group.add_argument("--language", type=arguments.language, help="a code such as de (default: detected)")
    group.add_argument("--name", default="", help="for the page to show in place of the file's name")
    group.add_argument("--encoding", type=arguments.encoding, help="of the input (default: detected)")


def run(args: argparse.Namespace) -> None:
    outputs.check([(args.output, outputs.ARPA if is_arpa(args.output) else outputs.MODEL)], [args.input])
    print(_to_arpa(args) if is_arpa(args.output) else _from_arpa(args), file=outputs.console(args.output))


def _to_arpa(args: argparse.Namespace) -> str:
    model = Model.load(args.input).file
    outputs.write(args.output, arpa_lines(model))
    left_out = ", without the network" if model.network else ""
    return f"Wrote {args.output}: {len(model.words) - len(RESERVED):,} words and their n-grams{left_out}"


def _from_arpa(args: argparse.Namespace) -> str:
    file = single_file(args.input)
    # KenLM keeps stray characters in its words. As spaces they would split a word, or make two words alike.
    text = whole_lines(decode(file.label, file.blocks(), args.encoding, padding=UNREADABLE).pieces)
    arpa = read_arpa(file.label, lines_of(text))
    words = words_of(arpa)
    language = args.language or infer_language([text_source("", islice(words, _WORDS_THAT_SHOW_LANGUAGE))])
    model = make_model(arpa, words, language, args.name)
    data = encode(model)
    if len(data) > LARGEST_FILE:
        raise ModelError(f"the model would be over {LARGEST_FILE >> 20} MiB; prune {args.input} first")
    outputs.write(args.output, data)
    ngrams = sum(len(level.words) for level in model.levels)
    contents = f"{len(words):,} words, {ngrams:,} longer n-grams"
    if rare := len(words) - (len(model.words) - len(RESERVED)):
        contents += f"; the {rare:,} rarest words are kept without their n-grams"
    return f"Wrote {args.output}: {len(data):,} bytes, language {language}, {contents}"
