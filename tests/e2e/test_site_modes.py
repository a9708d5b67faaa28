"""The mode switch, and models opened from disk."""

import shutil

import pytest
from playwright.sync_api import expect

from foreword import Predictor
from foreword_builder.cli import main
from foreword_builder.site.assembly import assemble
from tests.e2e.browsing import cached_paths, expect_suggestions, wait_until_kept_offline, wait_until_ready

TEXT = "We saw the "


def build(path, animal):
    lines = [
        f"We saw the {animal} near {place} on day {day}." for place in ("home", "town") for day in "abcdefgh"
    ]
    path.with_suffix(".txt").write_text("\n".join(lines))
    assert main(["build", str(path.with_suffix(".txt")), "-o", str(path)]) == 0
    assert Predictor.load(path).suggest(TEXT)[0] == animal
    return path


@pytest.fixture(scope="module")
def otters(tmp_path_factory):
    return build(tmp_path_factory.mktemp("models") / "otters.msgpack", "otter")


def expect_model(page, mode, model):
    switch = page.get_by_label("Kind of writing")
    expect(switch).to_have_attribute("aria-busy", "false")
    expect(switch.locator("option:checked")).to_have_text(mode)
    expect_suggestions(page, TEXT, Predictor.load(model).suggest(TEXT))


def test_a_mode_downloads_when_chosen_and_then_works_offline_and_across_updates(
    visit, host, otters, tmp_path
):
    unused = shutil.copy(otters, tmp_path / "unused.msgpack")
    page = visit(url=host.publish(assemble(["general", str(otters), str(unused)])))
    wait_until_kept_offline(page)
    switch = page.get_by_label("Kind of writing")
    assert not [path for path in host.requests if "otters" in path]

    host.faults["otters"] = "cut"
    switch.select_option("otters")
    expect(page.locator("#toasts")).to_contain_text("Could not open Otters")
    expect_model(page, "General", "general")

    host.faults.clear()
    switch.select_option("otters")
    expect_model(page, "Otters", otters)

    newer = build(tmp_path / "otters.msgpack", "walrus")
    shutil.copy(newer, unused)
    host.publish(assemble(["general", str(newer), str(unused)]))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    update = page.get_by_role("button", name="Update")
    expect(update).to_be_visible()
    host.stop()
    with page.expect_navigation():
        update.click()
    wait_until_ready(page)
    expect_model(page, "Otters", newer)
    assert not [path for path in cached_paths(page) if "unused" in path]

    switch.select_option("unused")
    expect(page.locator("#toasts")).to_contain_text("The connection failed")
    expect_model(page, "Otters", newer)
    switch.select_option("general")
    expect_model(page, "General", "general")


def test_a_model_file_opens_from_disk_and_is_still_there_next_time(desktop, otters):
    picker = desktop.locator("#model-file input")
    data = otters.read_bytes()
    for name, content in {"half.msgpack": data[: len(data) // 2], "notes.txt": b"Dear Sam"}.items():
        picker.set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})
        expect(desktop.locator("#toasts")).to_contain_text(name)
        expect(desktop.locator("#toasts")).to_contain_text("Could not open")
        expect_model(desktop, "General", "general")

    picker.set_input_files(otters)
    expect_model(desktop, "Otters", otters)
    wait_until_kept_offline(desktop)
    desktop.reload()
    wait_until_ready(desktop)
    expect_model(desktop, "Otters", otters)

    desktop.evaluate("caches.delete(`foreword:${location.pathname}:user`)")
    desktop.reload()
    expect(desktop.locator("#toasts")).to_contain_text("Your last mode did not open")
    wait_until_ready(desktop)
    expect_model(desktop, "General", "general")
