"""The package as people get it: installed away from the checkout. The git URL installs the last commit."""

import re
import subprocess
import sys
import venv
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

ROOT = Path(__file__).parents[2]
TEXT = "".join(
    f"The {kind} otter swims home on day {day}.\n" for kind in ("old", "young") for day in "abcdefgh"
)

pytestmark = pytest.mark.installs


def wheel(folder):
    # `build` goes by way of the source distribution, which is where files get lost.
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True, capture_output=True)
    return next(folder.glob("*.whl"))


def git_url(_folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_commands_work_outside_the_checkout(source, tmp_path):
    venv.create(tmp_path / "venv", with_pip=True)
    foreword = tmp_path / "venv/bin/foreword"

    def run(*command):
        return subprocess.run(command, cwd=tmp_path, check=True, stdout=subprocess.PIPE, text=True).stdout

    run(foreword.with_name("pip"), "install", "--quiet", source(tmp_path))
    assert "tomorrow" in run(foreword, "suggest", "see you tom").split()

    (tmp_path / "otters.txt").write_text(TEXT)
    run(foreword, "build", "otters.txt", "-o", "otters.msgpack")
    assert run(foreword, "suggest", "--model", "otters.msgpack", "The old otter ").split()[0] == "swims"

    run(foreword, "site", "out", "--model", "otters.msgpack", "--model", "general")
    assert len(list((tmp_path / "out/assets/models").iterdir())) == 2
    assert next((tmp_path / "out/assets").glob("engine-*.zip")).stat().st_size < 1_000_000

    with subprocess.Popen([foreword, "serve", "--port", "0"], cwd=tmp_path, stdout=subprocess.PIPE) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline().decode())[0]
            assert b"<textarea" in build_opener(ProxyHandler({})).open(url).read()
        finally:
            server.terminate()
