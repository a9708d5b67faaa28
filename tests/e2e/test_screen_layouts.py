"""Each model brings its own keys to the screen."""

import json

import pytest
from playwright.sync_api import expect

from foreword import layouts
from foreword.model.format import encode
from foreword_builder.pipeline import model_from_lines
from foreword_builder.site.assembly import assemble
from tests.e2e.thumbs import Thumbs

# Right to left, with no room for shift or backspace beside its last row.
HEBREW = {
    "version": 1,
    "name": "עברית",
    "direction": "rtl",
    "rows": [
        {"offset": 1, "keys": list("קראטוןםפ")},
        {"offset": 0, "keys": list("שדגכעיחלךף")},
        {"offset": 0.5, "keys": list("זסבהנמצתץ")},
    ],
}
# A phrase, the word that completes it, and an emoji with its name.
LANGUAGES = {
    "de": ("Viele schöne", "Grüße", "Trauben"),
    "fi": ("Oikein hyvää", "päivää", "viinirypäleet"),
    "ru": ("Всем большое", "спасибо", "виноград"),
    "he": ("אני אומר", "שלום", "grapes"),
}


@pytest.fixture(scope="module")
def multilingual_site(tmp_path_factory):
    paths = []
    for language, (phrase, word, _) in LANGUAGES.items():
        model = model_from_lines([f"{phrase} {word}"], language)
        if language == "he":
            layout = layouts.parse(json.dumps(HEBREW).encode()).to_json()
            model = model._replace(profile=model.profile._replace(layout=layout))
        paths.append(tmp_path_factory.mktemp("models") / f"{language}.msgpack")
        paths[-1].write_bytes(encode(model))
    return assemble([str(path) for path in paths])


def test_keys_direction_and_emoji_follow_the_model(visit, host, multilingual_site):
    page = visit("phone", url=host.publish(multilingual_site), viewport={"width": 320, "height": 568})
    thumbs = Thumbs(page)
    for language, (phrase, word, grapes) in LANGUAGES.items():
        page.locator("#modes select").select_option(language)
        expect(thumbs.text).to_have_attribute("lang", language)
        expect(thumbs.text).to_have_attribute("dir", "rtl" if language == "he" else "ltr")
        for part in ["#menu", "#send", "[data-key=shift]", "[data-key=backspace]", "[data-key=enter]"]:
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)

        thumbs.text.fill("")
        thumbs.type(f"{phrase} {word[:2]}".lower())
        # An earlier key may have shown the word in another slot.
        page.locator(f'[data-suggestion="{word}"]:first-child').tap()
        expect(thumbs.text).to_have_value(f"{phrase} {word} ")

        thumbs.tap("emoji")
        page.locator(".emoji-tabs").get_by_text("🍎").tap()
        expect(page.locator(".emoji-list button").first).to_have_accessible_name(grapes)
        page.get_by_role("button", name="Close emoji").tap()
