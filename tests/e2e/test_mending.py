"""Looking back and going back, with real keys in the page."""

from playwright.sync_api import expect

from tests.e2e.thumbs import Thumbs
from tests.e2e.writing import Pad


def test_a_message_is_mended_and_each_change_can_be_taken_back(desktop):
    pad = Pad(desktop).type("see you tomor row in new york. it is better then I thought, a lively cafe ")
    text = "See you tomorrow in New York. It is better then I thought, a lively cafe "
    pad.has(text)

    for wrong, offer in [("lively", "lovely"), ("then", "than"), ("New", "new"), ("tomorrow", "tomor row")]:
        pad.place_caret(text.index(wrong) + 2)
        expect(pad.suggestions.first).to_have_text(offer)
        pad.slot(offer).click()
        text = text.replace(wrong, offer)
        pad.has(text)


def test_a_thumb_undoes_a_revision_and_goes_back_to_a_swiped_word(phone):
    pad, thumbs = Pad(phone), Thumbs(phone)
    (left, y), (right, _) = thumbs.centre("i"), thumbs.centre("o")
    thumbs.tap(*"well ", (left + 0.4 * (right - left), y), *"f course ")
    pad.has("Well of course ").slot("if").tap()
    pad.has("Well if course ")

    pad.start("We ")
    for word in ("could", "put", "it"):
        thumbs.swipe(word)
    pad.has("We could put it ").place_caret(len("We could p")).slot("pit").tap()
    pad.has("We could pit it ")
