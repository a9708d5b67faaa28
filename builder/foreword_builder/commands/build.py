"""`foreword build`: text to model."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from foreword import layouts
from foreword.errors import ForewordError
from foreword.model import Model
from foreword.model.format import ModelFile, encode
from foreword_builder import outputs
from foreword_builder.arpa.writing import arpa_lines, is_arpa
from foreword_builder.corpus import arguments, sampling
from foreword_builder.corpus.sources import Source, locale_in, text_source
from foreword_builder.ngrams.counts import MAX_ORDER
from foreword_builder.ngrams.models import DEFAULT_SIZE, DEFAULT_STEP, ModelOptions
from foreword_builder.ngrams.smoothing import METHODS
from foreword_builder.pipeline import build
from foreword_builder.stock import try_against_stock
from foreword_builder.summary import summarise
from foreword_builder.training.arguments import add_training_arguments, plan_from
from foreword_builder.wordlists.arguments import add_word_arguments, lists_from, outside_from
from foreword_builder.wordlists.outside import OutsideWords


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        type=Path,
        metavar="FILE",
        help="the model to write; as ARPA if it ends in .arpa",
    )
    group = parser.add_argument_group("model")
    group.add_argument(
        "--size",
        type=arguments.size,
        default=DEFAULT_SIZE,
        help="the most it may take, as in 500KB or 2MB (default: 4MiB)",
    )
    group.add_argument("--method", choices=METHODS, default="default", help="of smoothing")
    group.add_argument(
        "--order",
        type=int,
        choices=range(1, MAX_ORDER + 1),
        default=MAX_ORDER,
        help="the longest n-grams (default: %(default)s)",
    )
    group.add_argument(
        "--weight",
        type=_weight,
        action="append",
        default=[],
        metavar="SOURCE=N",
        help="count the sources whose names hold SOURCE N times, as in twitter=2",
    )
    group.add_argument(
        "--step",
        type=_step,
        default=DEFAULT_STEP,
        help="of the stored log probabilities (default: %(default)s)",
    )
    group.add_argument("--name", default="", help="for the page to show in place of the file's name")
    group.add_argument("--layout", metavar="FILE", help="your own keys, in place of the language's")
    arguments.add_input_arguments(parser, required=False)
    add_word_arguments(parser)
    group = parser.add_argument_group("held-out text")
    group.add_argument(
        "--save-sample", type=Path, metavar="FILE", help="write the lines that the model learns from"
    )
    group.add_argument(
        "--test-split", type=arguments.fraction, metavar="SHARE", help="hold out this share of lines"
    )
    group.add_argument("--save-test", type=Path, metavar="FILE", help="write the held-out lines")
    arguments.add_cleaning_arguments(parser)
    arguments.add_worker_arguments(parser)
    add_training_arguments(parser, "--from", "MODEL", "carry on from the network of this mode or model file")


def run(args: argparse.Namespace) -> None:
    if not (args.inputs or args.words or (args.common_words and args.language)):
        raise ForewordError("there is nothing to build from: name some text as INPUT, or a list with --words")
    sources = arguments.sources_from(args)
    _check_outputs(args)
    plan = plan_from(args)
    if plan and METHODS[args.method].backoff is not None:
        raise ForewordError(f"--network needs a method that gives probabilities, and {args.method} does not")
    if args.start and not plan:
        raise ForewordError("--from needs --network")
    start = Model.load(args.start) if args.start else None
    if plan and not sources:
        raise ForewordError("--network needs text to train on")
    lists = lists_from(args)
    corpus_options = arguments.options_from(args, sources or _as_sources(args.words, lists))
    outside = outside_from(args, corpus_options, lists)
    options = ModelOptions(
        method=args.method,
        order=args.order,
        size=args.size,
        weights=_weights(args.weight, sources),
        step=args.step,
        name=args.name,
        layout=args.layout and layouts.load(args.layout).to_json(),
    )
    sources, held_out = sampling.sample(sources, args.sample, args.seed), list[Source]()
    if args.test_split:
        sources, held_out = sampling.split(sources, args.test_split, args.seed)

    with arguments.workspace_from(args) as (workers, folder):
        built = build(sources, folder, corpus_options, options, workers, plan, outside, start)

        def rebuild(fewer: Sequence[Source]) -> ModelFile:
            return build(fewer, folder / "trial", corpus_options, options, workers).model

        trial = None
        if not (plan or outside):  # either would make a second build slow
            trial = try_against_stock(corpus_options.language, sources, built.corpus.words, rebuild)
    for path, lines in ((args.save_sample, sources), (args.save_test, held_out)):
        if path:
            sampling.save(lines, path)
    data = b"".join(arpa_lines(built.model)) if is_arpa(args.output) else encode(built.model)
    outputs.write(args.output, data)
    print(summarise(built, corpus_options, args.output, len(data), trial), file=outputs.console(args.output))


def _as_sources(paths: list[str], lists: OutsideWords) -> list[Source]:
    """With no text, the lists must show the language."""
    source = text_source("words", lists.dictionary)
    return [source._replace(locale=locale_in(Path(Path(path).name))) for path in paths]


def _check_outputs(args: argparse.Namespace) -> None:
    if args.save_test and not args.test_split:
        raise ForewordError("--save-test needs --test-split, to say how much to hold out")
    read = [
        *args.inputs,
        *args.words,
        args.layout,
        args.profile,
        args.profanity,
        args.exclude_file,
        args.start,
    ]
    texts = [(args.save_sample, outputs.TEXT), (args.save_test, outputs.TEXT)]
    outputs.check(
        [
            (args.output, outputs.ARPA if is_arpa(args.output) else outputs.MODEL),
            *texts,
            (args.checkpoint, outputs.CHECKPOINT),
        ],
        read,
    )


def _weights(given: list[tuple[str, float]], sources: list[Source]) -> dict[str, float]:
    names = [source.name for source in sources]
    weights: dict[str, float] = {}
    for part, weight in given:
        file_name = Path(part).name
        matches = [name for name in names if name == part] or [
            name for name in names if part in name or file_name.startswith(f"{name}.")
        ]
        if not matches:
            raise ForewordError(f"--weight: no source is called {part}; there are {', '.join(names)}")
        weights |= dict.fromkeys(matches, weight)
    return weights


def _weight(text: str) -> tuple[str, float]:
    name, _, weight = text.rpartition("=")
    if not name:
        raise argparse.ArgumentTypeError(f"{text!r} is not SOURCE=N, such as twitter=2")
    return name, arguments.number(
        weight, lambda value: 0 < value <= 10**6, "a weight above 0, up to a million"
    )


def _step(text: str) -> float:
    # With a finer step, one byte would not reach down to a rare word's probability.
    return arguments.number(text, lambda value: 0.07 <= value <= 1, "a step from 0.07 to 1")
