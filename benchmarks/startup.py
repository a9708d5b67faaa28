"""Opening the page, beside the same app on stock Pyodide; switching modes; and writing the site.

Run it on Python 3.14 to measure the bytecode build, which is the one that is published.
"""

import gzip
import json
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from benchmarks.browser import chromium, hosted
from benchmarks.harness import Options, Row
from foreword.files import static_folder
from foreword_builder.site import library, pyodide
from foreword_builder.site.assembly import INDEX, assemble

ROUNDS = 5
NOTE_WHEN_READY = """
new MutationObserver(() => {
  if (document.documentElement.dataset.engine === "ready") window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-engine"] });
"""


def measure(options: Options) -> Iterator[Row]:
    files = assemble()
    yield from _sizes(files)

    first: dict[str, list[float]] = {"ours": [], "stock": []}
    later: dict[str, list[float]] = {"ours": [], "stock": []}
    with hosted(files) as ours, hosted(_stock_site(options.scratch / "static")) as stock:
        for round_ in range(ROUNDS):
            for name, url in {"ours": ours, "stock": stock}.items():
                profile = options.scratch / f"{name}-{round_}"
                first[name].append(_visit(url, profile))
                later[name].append(_visit(url, profile))
        build = "bytecode" if library.CAN_COMPILE else "source"
        for visit, times, limit in (("First", first, 0.5), ("Later", later, 0.25)):
            what = f"{visit} visit to Python's first suggestion, {build} build"
            applies = library.CAN_COMPILE or visit == "Later"
            ours_ms, stock_ms = median(times["ours"]), median(times["stock"])
            yield Row(what, "ms", ours_ms, stock_ms, "stock Pyodide", limit if applies else None)
        yield from _mode_switch(ours, options.scratch / "ours-0")

    start = time.perf_counter()
    command = [str(Path(sys.executable).with_name("foreword")), "site", str(options.scratch / "site")]
    subprocess.run(command, check=True, capture_output=True)
    yield Row("`foreword site`, Pyodide already fetched", "s", time.perf_counter() - start)


def _sizes(files: dict[str, bytes]) -> Iterator[Row]:
    page = files[INDEX].decode()
    models = [path for path in files if path.endswith(".msgpack")]
    later = {*models[1:], *(path for path in files if path.rpartition("/")[2].startswith("readers"))}
    sizes = {path: len(gzip.compress(data, 6)) for path, data in files.items() if path not in later}
    early = [INDEX, *(path for path in files if path.endswith((".js", ".css")) and f'"{path}"' in page)]
    yield Row(
        "Gzipped, before keys and opening suggestions show",
        "KB",
        sum(map(sizes.__getitem__, early)) / 1e3,
        limit=100,
    )
    yield Row("Gzipped, the whole first visit", "MB", sum(sizes.values()) / 1e6, limit=10)


def _stock_site(static: Path) -> dict[str, bytes]:
    """Our page, model and service worker, with the whole library, source only, and no snapshot."""
    shutil.copytree(static_folder(), static)
    shutil.copy(Path(__file__).with_name("stock-worker.js"), static / "js/engine/worker.js")
    (static / "stock").mkdir()
    extras = {
        "engine.zip": library.zipped(library.engine_sources()),
        "pyodide-lock.json": json.dumps(pyodide.LOCK).encode(),
    }
    for name, data in (pyodide.pyodide_files() | extras).items():
        (static / "stock" / name).write_bytes(data)
    return assemble(static=static)


def _visit(url: str, profile: Path) -> float:
    """Milliseconds from navigation to Python's first answer on show, in a browser that has just started."""
    with chromium(profile) as context:
        context.add_init_script(NOTE_WHEN_READY)
        page = context.pages[0]
        page.wait_for_timeout(1500)  # the browser's own start is not the page's
        _open(page, url)
        return float(page.evaluate("readyAt"))


def _open(page: Page, url: str) -> None:
    page.goto(url)
    page.locator("html[data-engine=ready][data-offline=ready]").wait_for()


def _mode_switch(url: str, profile: Path) -> Iterator[Row]:
    with chromium(profile) as context:
        page = context.pages[0]
        _open(page, url)
        switch = page.locator("#modes select")
        if switch.is_hidden():
            return
        for index, what in ((1, "to a mode that downloads on loopback"), (0, "to a mode already held")):
            start = time.perf_counter()
            switch.select_option(index=index)
            page.locator("#modes select[aria-busy=false]").wait_for()
            yield Row(f"Switching {what}", "ms", (time.perf_counter() - start) * 1e3)
        for name in ("Menu", "Settings"):
            page.get_by_role("button", name=name).click()
        start = time.perf_counter()
        page.get_by_label("Second language").select_option("es")
        page.locator("dialog select[aria-busy=false]").wait_for()
        yield Row("Opening a second language, on loopback", "ms", (time.perf_counter() - start) * 1e3)
