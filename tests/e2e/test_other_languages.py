"""From a little text in another language to typing it in the page."""

import re

import pytest
from playwright.sync_api import expect

from foreword_builder.site.assembly import assemble
from tests.e2e.thumbs import Thumbs
from tests.e2e.writing import Pad
from tests.language_samples import SAMPLES, build_sample


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("languages")
    return {language: build_sample(language, folder) for language in SAMPLES}


def switch_to(page, model):
    page.locator("#model-file input").set_input_files(model)
    expect(page.locator("textarea")).to_have_attribute("lang", model.stem)
    return Pad(page).start()


def test_each_model_brings_its_keys_and_its_direction(visit, host, models):
    page = visit("phone", url=host.publish(assemble([str(models["de"])])))
    thumbs, pad = Thumbs(page), Pad(page)
    thumbs.type("herzlichen glü")
    pad.slot("Glückwunsch").tap()
    pad.has("Herzlichen Glückwunsch ")

    switch_to(page, models["fi"])
    thumbs.type("hyvää päivöä ")
    pad.has("Hyvää päivää ")

    switch_to(page, models["ru"])
    thumbs.type("большое ")
    pad.has("Большое ")
    thumbs.swipe("спасибо")
    expect(pad.area).to_have_value(re.compile("^Большое спасибо ?$"))
    expect(pad.area).to_have_css("direction", "ltr")

    switch_to(page, models["he"])
    expect(pad.area).to_have_css("direction", "rtl")
    thumbs.type("מה של")
    pad.slot("שלומך").tap()
    pad.has("מה שלומך ")


def test_words_keep_their_marks_from_a_physical_keyboard(desktop, models):
    for language in ("hi", "ta", "yo"):
        sample = SAMPLES[language]
        pad = switch_to(desktop, models[language])
        pad.area.focus()
        pad.type(sample.before + sample.word[:2]).has(sample.before + sample.word[:2])
        pad.slot(sample.word).click()
        pad.has(f"{sample.before}{sample.word} ")
        pad.type(f"{sample.word} ").has(f"{sample.before}{sample.word} {sample.word} ")
