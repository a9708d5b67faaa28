"""What phones, tablets and screen readers do differently, each played by a stand-in, and small screens."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.thumbs import Thumbs, choose_settings, open_without_python

ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/140.0.0.0 Mobile Safari/537.36"

# A screen reader's double tap: a pointer at the corner of the screen, and then a click.
DOUBLE_TAP = """(key, pointer) => {
  const how = { bubbles: true, cancelable: true, clientX: 0, clientY: 0, pressure: 0, ...pointer };
  key.dispatchEvent(new PointerEvent("pointerdown", how));
  const clicks = pointer.pointerType !== "touch" || key.dispatchEvent(new Event("touchstart", how));
  key.dispatchEvent(new PointerEvent("pointerup", how));
  if (clicks) key.dispatchEvent(new MouseEvent("click", { ...how, detail: 1 }));
}"""
VOICES = """voices => {
  window.spoken = [];
  window.SpeechSynthesisUtterance = class extends EventTarget {};
  speechSynthesis.getVoices = () => voices.map(([name, lang, isDefault]) =>
    ({ name, lang, default: isDefault, localService: true }));
  speechSynthesis.speak = (utterance) => {
    spoken.push([utterance.voice?.name ?? "the system's choice", utterance.lang]);
    utterance.dispatchEvent(new Event("end"));
  };
}"""
SEARCH = """async ([language, queries]) => {
  const { loadCatalogue, search } = await import(
    performance.getEntriesByType("resource").find(({ name }) => name.endsWith("/catalogue.js")).name);
  const all = (await loadCatalogue(language)).flatMap((group) => group.emoji);
  return Object.fromEntries(queries.map((query) => [query, search(all, query)[0]?.text]));
}"""


@pytest.fixture
def open_phone(visit, host, site_files):
    def open_phone(files=site_files, **options):
        thumbs = Thumbs(open_without_python(visit, host, files, **options))
        thumbs.text.fill("x ")
        return thumbs

    return open_phone


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def test_on_an_iphone_voiceover_types_a_plain_voice_reads_and_nothing_zooms(open_phone):
    thumbs = open_phone(locale="en-GB")
    page = thumbs.page
    for size, word in [(0, "hello "), (1 / 3, "to")]:
        for letter in word:
            thumbs.key(letter).evaluate(DOUBLE_TAP, {"pointerType": "touch", "width": size, "height": size})
    thumbs.tap("p")
    expect(thumbs.text).to_have_value("x hello top")
    expect(thumbs.key("t")).to_have_accessible_name("t")

    page.evaluate(VOICES, [["Albert", "en-US", True], ["Bad News", "en-US", True], ["Daniel", "en-GB", True]])
    press(page, "Read aloud")
    assert page.evaluate("spoken") == [["the system's choice", "en-GB"]]

    press(page, "Menu", "My words")
    fields = page.locator("select, textarea, input.field")
    assert (
        min(fields.evaluate_all("all => all.map((one) => parseFloat(getComputedStyle(one).fontSize))")) >= 16
    )


def test_on_android_talkback_types_and_reading_aloud_asks_first(open_phone):
    thumbs = open_phone(user_agent=ANDROID)
    page = thumbs.page
    for letter in "hi":
        thumbs.key(letter).evaluate(DOUBLE_TAP, {"pointerType": "mouse", "width": 1, "height": 1})
    expect(thumbs.text).to_have_value("x hi")

    page.evaluate(VOICES, [["English United States", "en_US", True], ["German Germany", "de_DE", False]])
    press(page, "Read aloud", "Cancel")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert page.evaluate("spoken") == []
    press(page, "Read aloud", "Read it")
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "Read aloud")
    assert page.evaluate("spoken") == [["English United States", "en_US"]] * 2


def test_safari_16_has_every_colour_and_the_keys_hints(open_phone, site_files):
    too_new = re.compile(rb"light-dark\(|attr\([\w-]+\) /")
    thumbs = open_phone(
        {
            path: too_new.sub(b"unknown(", data) if path.endswith((".css", ".js")) else data
            for path, data in site_files.items()
        }
    )
    page, light, dark = thumbs.page, "rgb(252, 251, 248)", "rgb(24, 26, 29)"
    assert thumbs.key("t").evaluate("key => getComputedStyle(key, '::after').content") == '"5"'
    for system, theme, colour in [
        ("light", "Automatic", light),
        ("dark", "Automatic", dark),
        ("dark", "Light", light),
        ("light", "Dark", dark),
    ]:
        page.emulate_media(color_scheme=system)
        choose_settings(page, Theme=theme)
        expect(page.locator("html")).to_have_css("background-color", colour)


def test_a_finger_that_rests_before_it_swipes_writes_the_word(visit):
    thumbs = Thumbs(visit("phone"))
    thumbs.text.fill("So ")
    for word in ["we", "want", "to", "use", "the", "cut"]:
        thumbs.down(word[0])
        expect(thumbs.page.locator(".key-extras")).to_be_visible()
        for letter in word[1:]:
            thumbs.move(letter, steps=8)
        thumbs.up()
    expect(thumbs.text).to_have_value(re.compile("^So we want to use the cut ?$"))


def test_panels_and_toasts_keep_clear_on_the_smallest_phone(open_phone):
    thumbs = open_phone(viewport={"width": 320, "height": 568})
    page = thumbs.page
    choose_settings(page, **{"Key size": "Huge", "Text size": "Huge"})
    press(page, "Menu", "Why these suggestions")
    panel = page.locator(".why-body").bounding_box()
    assert panel["y"] + panel["height"] <= page.locator("#actions").bounding_box()["y"] + 0.5
    assert panel["height"] > 60
    page.keyboard.press("Escape")
    expect(page.locator("#why")).to_be_hidden()

    page.set_viewport_size({"width": 568, "height": 320})
    press(page, "Clear")
    toast = page.locator(".toast").bounding_box()
    assert 0 <= toast["y"] < toast["y"] + toast["height"] <= thumbs.text.bounding_box()["y"] + 0.5
    press(page, "Undo")
    expect(thumbs.text).to_have_value("x ")


def test_emoji_are_found_by_what_people_call_them_and_their_backspace_repeats(open_phone):
    thumbs = open_phone()
    page = thumbs.page
    thumbs.text.fill("abcdef")
    thumbs.tap("emoji")
    backspace = page.locator(".emoji-backspace")
    backspace.tap()
    expect(thumbs.text).to_have_value("abcde")
    thumbs.down(backspace)
    expect(thumbs.text).to_have_value("")
    thumbs.up()

    for language, firsts in {
        "en": {
            "smiley": "😃",
            "usa": "🇺🇸",
            "thumbsup": "👍",
            "heart": "❤️",
            "uk": "🇬🇧",
            "hea": "❤️",
            "tada": "🎉",
        },
        "de": {"herz": "❤️", "daumen": "👍"},
        "es": {"corazon": "❤️", "pinguino": "🐧"},
        "fr": {"fusée": "🚀", "coeur": "❤️"},
        "it": {"cuore": "❤️"},
        "pt-BR": {"coração": "❤️"},
        "ru": {"сердце": "❤️", "еж": "🦔"},
        "fi": {"sydän": "❤️"},
    }.items():
        assert page.evaluate(SEARCH, [language, list(firsts)]) == firsts
