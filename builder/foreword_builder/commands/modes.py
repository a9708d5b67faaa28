"""`foreword modes`: all the shipped modes, from one reading of the corpus."""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

from foreword.files import write_atomically
from foreword.model import Model
from foreword.model.format import encode
from foreword.tokenizer import fold
from foreword_builder.corpus import arguments
from foreword_builder.corpus.inputs import read_text
from foreword_builder.corpus.prepare import prepare
from foreword_builder.corpus.sampling import sample
from foreword_builder.modes import (
    LETTERS,
    MIXES,
    VOCABULARY_SIZE,
    WORDS_WITH_IDS,
    build_modes,
    confusions_in,
    sources_for_modes,
)
from foreword_builder.ngrams.counting import count
from foreword_builder.training.arguments import add_training_arguments, plan_from
from foreword_builder.training.start import with_words_pinned
from foreword_builder.training.validation import hold_out
from foreword_builder.wordlists.arguments import add_word_arguments, outside_from
from foreword_builder.wordlists.outside import words_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="FOLDER", help="for the models")
    arguments.add_input_arguments(parser)
    add_word_arguments(parser)
    parser.add_argument(
        "--leave-out",
        action="append",
        default=[],
        metavar="FILE",
        help="evaluation text, whose misspellings are not to be counted for the error model",
    )
    add_training_arguments(
        parser, "--networks-from", "FOLDER", "keep the networks of the models there; --network trains them on"
    )
    arguments.add_cleaning_arguments(parser)
    arguments.add_worker_arguments(parser)


def run(args: argparse.Namespace) -> None:
    plan = plan_from(args)
    sources = sample(arguments.sources_from(args), args.sample, args.seed)
    options = arguments.options_from(args, sources)
    sources = sources_for_modes(sources, options.min_count)
    size = options.vocabulary_size or VOCABULARY_SIZE
    options = replace(options, vocabulary_size=size, words_with_ids=WORDS_WITH_IDS)
    trained = {}
    if args.start:
        trained = {mode: Model.load(Path(args.start, f"{mode}.msgpack")) for mode in MIXES}
        options = with_words_pinned(options, trained.values())
    outside = outside_from(args, options)
    left_out = {fold(word) for path in args.leave_out for word in words_of(read_text(path))}
    args.output.mkdir(parents=True, exist_ok=True)
    with arguments.workspace_from(args) as (workers, folder):
        corpus = prepare(sources, folder, options, workers, outside)
        counted = partial(count, min_count=options.min_count, workers=workers)
        counts, training = counted(corpus), (plan, hold_out(corpus, counted, {LETTERS})) if plan else None
        workers.release()
        confusions = confusions_in(outside.misspellings, corpus.vocabulary, left_out)
        for model in build_modes(corpus, counts, trained, training, confusions):
            path, data = args.output / f"{model.name}.msgpack", encode(model)
            write_atomically(path, data)
            print(f"{path}: {len(data):,} bytes")
