"""Keys and presses write only what was meant, on a desktop and on stand-ins for phones."""

from playwright.sync_api import expect

from tests.e2e.thumbs import Thumbs
from tests.e2e.writing import SLOW_PYTHON, Pad

# Gboard's backspace, while a pick is on its way: the text goes whether or not the event was cancelled.
ANDROID_BACKSPACE = """area => {
  document.querySelector('[data-suggestion="tomorrow"]').click();
  const details = { inputType: "deleteContentBackward", bubbles: true };
  area.dispatchEvent(new InputEvent("beforeinput", { ...details, cancelable: true }));
  area.setRangeText("", area.selectionStart - 1, area.selectionStart, "end");
  area.dispatchEvent(new InputEvent("input", details));
}"""
# VoiceOver's double tap: a pointer of no size, somewhere else, that may stay down for long.
VOICEOVER_PRESS = """async slot => {
  const pointer = { bubbles: true, pointerType: "touch", width: 0, height: 0, clientX: 0, clientY: 0 };
  slot.dispatchEvent(new PointerEvent("pointerdown", pointer));
  await new Promise((resolve) => setTimeout(resolve, 600));
  slot.dispatchEvent(new PointerEvent("pointerup", pointer));
  slot.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
}"""
IOS_SENDS_NO_CLICK = "addEventListener('click', (event) => event.isTrusted && event.stopPropagation(), true)"


def test_arrows_digits_and_function_keys(visit, new_context):
    context = new_context()
    context.add_init_script(SLOW_PYTHON)
    page = visit(context=context)
    pad = Pad(page).set("private", True)

    pad.start("One\nI want to ").place_caret(0)
    for _ in range(6):
        page.keyboard.down("ArrowDown")
    page.keyboard.up("ArrowDown")
    pad.press("ArrowLeft", "Enter").has("One\nI want to\n ")
    pad.start("I want to ").press("ArrowDown", "ArrowUp", "Enter").has("I want to \n")

    page.evaluate("addEventListener('keydown', ({ key }) => { window.reached = key; })")
    pad.start("ask @sa").offers([]).press("F3")
    assert page.evaluate("window.reached") != "F3"

    pad.start("One\nand")
    page.evaluate("holdPython()")
    pad.type(" so").press("Meta+ArrowLeft").type("(")
    page.evaluate("releasePython()")
    pad.has("One\n(and so")

    pad.set("numberKeys", True)
    for text in [
        "Meet at 10:30",
        "Meet at 3:15 or 4 today",
        "It is 2.5 km, or 25% of 1500 m",
        "On the 2nd, 21st or 4th at 5pm\nGo",
    ]:
        pad.start().type(text).has(text)
    pad.start("I want ").type("1think of tomor1").has("I want to think of tomorrow ")


def test_phones(visit, new_context):
    context = new_context("phone")
    context.add_init_script(SLOW_PYTHON)
    phone = visit(context=context)
    pad, thumbs = Pad(phone), Thumbs(phone)
    phone.evaluate("holdPython()")
    thumbs.type("hi ⇧sam")
    phone.evaluate("releasePython()")
    pad.has("Hi Sam")

    pad.start("See you tomor").slot("tomorrow").evaluate(VOICEOVER_PRESS)
    pad.has("See you tomorrow ")

    phone.evaluate(IOS_SENDS_NO_CLICK)
    pad.set("longPressMs", 1500).start("Good afterno")
    thumbs.down(pad.slot("afternoon"))
    thumbs.up()
    pad.has("Good afternoon ")

    pad.set("textSize", "huge").start("Our responsib")
    expect(pad.slot("responsibility")).to_be_visible()
    expect(pad.suggestions).to_have_count(2)
    sizes = pad.suggestions.locator("span").evaluate_all("all => all.map(s => getComputedStyle(s).fontSize)")
    assert min(float(size.removesuffix("px")) for size in sizes) >= 21
    pad.start("It is ")
    expect(pad.suggestions.nth(2)).to_be_visible()

    pad.start("A line\n" * 5 + "The end")
    phone.set_viewport_size({"width": 844, "height": 390})
    expect(pad.area).not_to_have_js_property("scrollTop", 0)
    assert pad.area.evaluate("area => area.scrollHeight - area.clientHeight - area.scrollTop") < 2

    pad.set("deviceKeyboard", True).start("See you tomor")
    expect(pad.area).to_have_attribute("autocomplete", "on")
    expect(pad.area).to_have_attribute("autocorrect", "on")
    expect(pad.slot("tomorrow")).to_be_visible()
    pad.area.evaluate(ANDROID_BACKSPACE)
    pad.has("See you tomorrow").type("!").has("See you tomorrow!")
