import pytest

from foreword_builder.site import SiteError, pyodide
from tests.e2e.hosting import Host


@pytest.fixture(scope="module")
def real_files():
    return pyodide.pyodide_files()


@pytest.fixture
def mirror(real_files, tmp_path, monkeypatch):
    """A machine with no npm and an empty cache, whose mirror is on loopback."""
    host = Host()
    monkeypatch.setattr(pyodide, "MIRROR", host.publish(real_files, "/npm/pyodide/"))
    monkeypatch.setattr(pyodide, "CACHE", tmp_path / "cache")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield host
    host.stop()


def test_without_npm_the_files_come_from_the_mirror_once(mirror, real_files):
    assert pyodide.pyodide_files() == real_files
    assert pyodide.pyodide_files() == real_files
    assert len(mirror.requests) == len(real_files)


def test_a_damaged_cache_is_fetched_again(mirror, real_files):
    pyodide.pyodide_files()
    next(pyodide.CACHE.rglob("*.wasm")).write_bytes(b"half")
    assert pyodide.pyodide_files() == real_files


@pytest.mark.parametrize(
    ("fault", "message"),
    [("damage", "pinned SHA-256: pyodide.asm.wasm"), ("cut", "could not fetch"), ("missing", "404")],
)
def test_a_bad_download_is_named_and_not_kept(mirror, fault, message):
    mirror.faults[".wasm"] = fault
    with pytest.raises(SiteError, match=message):
        pyodide.pyodide_files()
    assert not pyodide.CACHE.exists()


def test_npm_is_preferred_and_its_complaint_is_passed_on(mirror, tmp_path):
    npm = tmp_path / "npm"
    npm.write_text("#!/bin/sh\necho 'npm error code E401' >&2\nexit 1\n")
    npm.chmod(0o755)
    with pytest.raises(SiteError, match="E401"):
        pyodide.pyodide_files()
    assert not mirror.requests
