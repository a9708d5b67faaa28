"""Drafts, settings and learned words through reloads, kills, several tabs and failing storage."""

import os
import signal
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.e2e.browsing import LAUNCH, wait_until_ready
from tests.e2e.personal import Person

REFUSE_STORAGE = """
for (const name of ["indexedDB", "localStorage", "sessionStorage", "BroadcastChannel"])
  Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError"); } });
"""


def without_python(context):
    context.route("**/*.wasm", lambda route: route.abort())
    return context


@pytest.mark.parametrize("locks", [True, False], ids=["secure", "plain HTTP has no locks"])
def test_drafts_and_settings_survive_reloads_and_closed_tabs_without_python(visit, new_context, locks):
    context = without_python(new_context(service_workers="block"))
    if not locks:
        context.add_init_script("delete Navigator.prototype.locks")
    first = Person(visit(context=context, ready=False))
    first.set("theme", "dark").start("First <b>draft</b> 👍🏽")
    first.page.reload()
    first.has("First <b>draft</b> 👍🏽")
    expect(first.page.locator("html")).to_have_attribute("data-theme", "dark")

    first.menu("Drafts").get_by_role("button", name="New draft").click()
    first.has("").start("Second draft").wait_until_stored("Second draft")
    first.page.close()

    again = Person(visit(context=context, ready=False)).has("Second draft")
    again.menu("Drafts").get_by_role("button", name="First <b>draft</b>").click()
    again.has("First <b>draft</b> 👍🏽")
    again.page.get_by_role("button", name="Clear").click()
    again.wait_until_stored("First", present=False)
    expect(again.menu("Drafts").locator(".preview")).to_have_text(["Second draft"])


def test_a_setting_reaches_other_tabs_and_undoes_none_of_theirs(visit, new_context):
    context = without_python(new_context(service_workers="block"))
    one, two = (Person(visit(context=context, ready=False)) for _ in range(2))
    one.set("private", True)
    expect(two.notice("privacy")).to_contain_text("Private")
    two.set("theme", "dark").start("Not to be kept")
    two.page.reload()
    expect(two.notice("privacy")).to_contain_text("Private")
    expect(one.page.locator("html")).to_have_attribute("data-theme", "dark")
    assert "Not to be kept" not in two.has("").stored()


def test_a_killed_browser_loses_at_most_the_last_second(playwright, site_url, tmp_path):
    def start():
        context = playwright.chromium.launch_persistent_context(tmp_path, **LAUNCH)
        context.pages[0].goto(site_url)
        wait_until_ready(context.pages[0])
        return context, Person(context.pages[0])

    context, person = start()
    processes = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    person.write("Ask Zorblat and Zorblat").has("Ask Zorblat and Zorblat\n").set("suggestions", 3)
    person.page.wait_for_timeout(1000)  # the second that may be lost
    for process in processes:
        with suppress(ProcessLookupError):
            os.kill(process["id"], signal.SIGKILL)
    with suppress(Error):
        context.close()

    context, person = start()
    with context:
        person.has("Ask Zorblat and Zorblat\n").suggests("I saw zorb", "Zorblat")
        person.start("I saw ")
        expect(person.suggestions).to_have_count(3)


def test_two_tabs_lose_no_word_and_no_draft_and_an_erase_stands(visit):
    one = Person(visit())
    one.write("Tell Zorblat about Quuxle").wait_until_stored("Tell Zorblat about Quuxle")
    two = Person(visit(context=one.page.context)).has("")
    names = [f"Vex{letter}ork" for letter in "abcdefghij"]
    for first, second in zip(names[::2], names[1::2], strict=True):
        one.write(f"met {first}")
        two.write(f"met {second}")
    two.write("and Zorblat")

    # Forgetting writes a whole snapshot, which must hold the other tab's words too.
    words = one.menu("My words")
    words.get_by_role("button", name="Forget Quuxle").click()
    expect(words.locator('[data-word="Quuxle"]')).to_have_count(0)
    two.write("then Wibbleton").wait_until_stored("wibbleton")
    drafts = [one.area.input_value(), two.area.input_value()]
    for person in (one, two):
        export = person.export()
        assert {"zorblat", "wibbleton", *map(str.lower, names)} <= export["words"].keys()
        assert "zorblat" not in export["once"], "one use in each tab makes two"
        assert "quuxle" not in export["words"]
        assert sorted(draft["text"] for draft in export["drafts"]) == sorted(drafts)
    one.page.reload()
    one.has(drafts[0])

    two.close_dialog()
    two.area.focus()
    two.type("still typing")
    one.menu("My data").get_by_role("button", name="Erase").click()
    with one.page.expect_event("load"), two.page.expect_event("load"):
        one.page.get_by_role("button", name="Erase everything").click()
    wait_until_ready(two.page)
    assert "strength" not in two.stored()
    two.has("").write("Fresh start").wait_until_stored('"start')
    assert one.has("").export()["words"].keys() == {"fresh", "start"}
    assert not any(trace in two.stored().lower() for trace in ("zorblat", "vex", "typing"))


def test_typing_goes_on_when_storage_is_full_and_saving_resumes(new_context, site_url):
    person = Person(new_context().new_page())
    devtools = person.page.context.new_cdp_session(person.page)
    origin = "/".join(site_url.split("/")[:3])
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    person.page.goto(site_url)
    wait_until_ready(person.page)
    person.write("Ask Zorblat and Zorblat")
    expect(person.notice("storage")).to_contain_text("Not saving. This browser’s storage is full.")
    person.suggests("I saw zorb", "Zorblat")

    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    expect(person.notice("storage")).to_be_hidden()
    person.wait_until_stored("I saw zorb").wait_until_stored("zorblat")


def test_typing_and_export_go_on_when_storage_is_refused(visit, new_context):
    context = new_context()
    context.add_init_script(REFUSE_STORAGE)
    person = Person(visit(context=context)).write("Ask Zorblat and Zorblat")
    expect(person.notice("storage")).to_contain_text("Not saving. This browser refuses storage.")
    export = person.suggests("I saw zorb", "Zorblat").export()
    assert "zorblat" in export["words"]
    assert [draft["text"] for draft in export["drafts"]] == ["I saw zorb"]
