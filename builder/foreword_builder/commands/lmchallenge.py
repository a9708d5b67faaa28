"""`foreword lmchallenge`: be the model under test in SwiftKey's LM Challenge."""

import argparse
import sys

from foreword import Predictor
from foreword.model import DEFAULT_MODEL
from foreword_builder.evaluation.challenge import converse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model", default=DEFAULT_MODEL, help="a mode's name or a model file (default: %(default)s)"
    )


def run(args: argparse.Namespace) -> None:
    # The protocol is UTF-8 whatever the locale, and only a line feed ends a command.
    commands = (line.decode(errors="replace") for line in sys.stdin.buffer)
    for answer in converse(Predictor.load(args.model), commands):
        sys.stdout.buffer.write(f"{answer}\n".encode())
        sys.stdout.buffer.flush()
