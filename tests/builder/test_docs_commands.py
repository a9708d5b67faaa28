"""The `foreword` commands in the docs' `sh` and `console` blocks."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from foreword_builder.cli import COMMANDS, main, parse

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]
# The others' examples name the reader's own files.
PAGES_THAT_RUN = ["building.md", "commands.md", "corpus-tools.md", "languages.md"]


def examples(page):
    """Each command's arguments and, from a `console` block, the output that it must have."""
    for kind, block in re.findall(r"^```(sh|console)\n(.*?)^```", page.read_text("utf-8"), re.S | re.M):
        for example in re.split(
            r"^\$ " if kind == "console" else r"\n", block.replace("\\\n", ""), flags=re.M
        ):
            command, _, output = example.partition("\n")
            if command.startswith("foreword "):
                arguments = shlex.split(re.split(r" [|<>&]", command)[0], comments=True)[1:]
                yield arguments, output if kind == "console" else None


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples(page))], ids=lambda page: page.name)
def test_every_example_names_real_options(page):
    for arguments, _ in examples(page):
        assert "--help" in arguments or parse(arguments).run


@pytest.mark.parametrize("name", PAGES_THAT_RUN)
def test_the_examples_run_in_order(name, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    monkeypatch.chdir(tmp_path)
    runs = [
        (arguments, output)
        for arguments, output in examples(ROOT / "docs" / name)
        if arguments[0] != "serve" and "Coursera-SwiftKey.zip" not in arguments
    ]
    assert runs
    for arguments, output in runs:
        status, printed = main(arguments), capsys.readouterr()
        assert status == 0, printed.err
        assert output in (None, printed.out)


def test_every_command_is_listed():
    assert set(re.findall(r"^\| `(\w+)", (ROOT / "docs" / "commands.md").read_text("utf-8"), re.M)) >= set(
        COMMANDS
    )
