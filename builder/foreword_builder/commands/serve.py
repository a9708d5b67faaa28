"""`foreword serve`: run the keyboard on this computer."""

import argparse
import logging
import sys

from werkzeug.serving import make_server

from foreword_builder.commands.site import add_model_argument
from foreword_builder.site import SiteError, library
from foreword_builder.site.server import create_app

LOOPBACK = "127.0.0.1"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default=LOOPBACK,
        help="the address to listen on; 0.0.0.0 lets in other devices (default: %(default)s)",
    )
    parser.add_argument("--port", type=int, default=8000, help="0 takes any free port (default: %(default)s)")
    add_model_argument(parser)


def run(args: argparse.Namespace) -> None:
    if not 0 <= args.port <= 65535:
        raise SiteError(f"--port must be from 0 to 65535, not {args.port}")
    logging.getLogger("werkzeug").setLevel(logging.WARNING)  # a page load is a hundred requests
    server = make_server(args.host, args.port, create_app(args.model), threaded=True)
    host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(args.host, args.host)
    host = f"[{host}]" if ":" in host else host
    print(f"Foreword is at http://{host}:{server.port}/ (Ctrl+C stops it)", flush=True)
    if args.host not in {LOOPBACK, "localhost", "::1"}:
        print(f"Other devices reach it at this computer's address, port {server.port}.", file=sys.stderr)
        print("There, plain HTTP rules out offline use and the clipboard.", file=sys.stderr)
    if not library.CAN_COMPILE:
        print(library.SOURCE_NOTE, file=sys.stderr)
    server.serve_forever()
