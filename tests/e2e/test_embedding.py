"""embed.js on other sites' pages: from another origin, under the policy that the docs give."""

import gzip
import re
import subprocess

import pytest
from playwright.sync_api import expect
from selenium.webdriver import ActionChains, Keys

from foreword import Predictor
from tests.e2e.browsing import PATIENCE_MS, ROOT
from tests.e2e.hosting import Host
from tests.e2e.personal import STORED
from tests.e2e.test_accessibility import AUDIT
from tests.e2e.test_site_browsers import find, firefox, wait_for, webkit
from tests.e2e.thumbs import Thumbs
from tests.e2e.writing import SLOW_PYTHON

UNDO = "ControlOrMeta+z"
EDITORS = ["codemirror", "prosemirror", "quill", "react"]
EDITOR_STYLE = "<style>[contenteditable] { white-space: pre-wrap } [id] { margin-bottom: 60px }</style>"
STATE = "() => [document.documentElement.outerHTML, Object.keys(window), document.adoptedStyleSheets.length]"
# Where the caret is, by the browser's own account.
CARET = "() => getSelection().getRangeAt(0).getClientRects()[0].toJSON()"


def documented_policy(site_url):
    doc = (ROOT / "docs/embedding.md").read_text(encoding="utf-8")
    policy = re.search(r"```text\n(script-src.*?)```", doc, re.DOTALL)[1].replace("\n", " ")
    return policy.replace("https://example.org", "/".join(site_url.split("/")[:3]))


def host_page(site_url, body, policy="default-src 'none'; style-src 'unsafe-inline'; img-src data:"):
    own = documented_policy(site_url).replace("script-src", "script-src 'self'")
    return f"""<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title>
        <meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
        <meta http-equiv="Content-Security-Policy" content="{policy}; {own}">
        <script type="module" src="{site_url}embed.js"></script><main><h1>Host</h1>{body}</main>""".encode()


class Visitor:
    def __init__(self, page, site_url):
        self.page = page
        self.suggestions = page.locator("[data-suggestion]:visible")
        self._embed = f"{site_url}embed.js"

    def run(self, script):
        """Run a script that has `attach`, `load` and `$`."""
        return self.page.evaluate(
            f"""async () => {{ const {{ attach, load }} = await import("{self._embed}");
                const $ = (selector) => document.querySelector(selector); {script} }}"""
        )

    def offers(self, word):
        expect(self.suggestions.first).to_have_text(word, timeout=PATIENCE_MS)
        return self

    def enter(self, selector):
        """Click in a field, and return once its Python is answering."""
        self.page.locator(selector).click()
        self.type("q")
        expect(self.suggestions.first).to_be_visible(timeout=PATIENCE_MS)
        return self.press("Backspace")

    def type(self, text):
        self.page.keyboard.type(text)
        return self

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self


@pytest.fixture
def open_host(new_context, host, site_url, snapshot):
    def open_host(body, device="desktop", files=None, site=site_url, **options):
        page = new_context(device).new_page()
        url = host.publish({"index.html": host_page(site, body, **options), **(files or {})}, "/")
        if site == site_url:
            snapshot.give(page, host, f"foreword-embed:{site}:")
        page.goto(url)
        return Visitor(page, site)

    return open_host


def test_a_good_guest_in_a_form(open_host, site_files):
    site = Host()
    visitor = open_host(
        """<form data-foreword>
          <label>Comment <textarea rows=4 cols=60></textarea></label><label>Title <input id=title></label>
          <input type=password aria-label=a><input type=email aria-label=b><input type=url aria-label=c>
          <input autocomplete=cc-number aria-label=d><input autocomplete=one-time-code aria-label=e>
          <input name=userPassword aria-label=f><input data-foreword=off aria-label=g>
          <label>E-mail <input aria-label=h></label><input autocomplete=given-name aria-label=i>
          <input role=combobox aria-expanded=false aria-label=j><input name=newpassword aria-label=k>
          <input name=pin2 aria-label=l><input aria-label=Passwort><input aria-label=Contraseña>
          <input aria-label="Mot de passe"><input aria-label=Пароль></form>""",
        site=site.publish(site_files),
        policy="default-src 'none'; img-src data:",
    )
    page, area = visitor.page, visitor.page.locator("textarea")
    for field in page.locator("[aria-label]").all():
        field.press_sequentially("tom")
    shown = page.get_by_label("a", exact=True)
    shown.evaluate("(field) => { field.type = 'text'; }")  # as "Show password" does
    shown.press_sequentially("tom")
    assert not [path for path in site.requests if path.endswith((".json", ".wasm"))]
    page.reload()
    loaded = page.evaluate(
        "performance.getEntriesByType('resource').map((each) => each.name.split('/').pop())"
    )
    assert loaded == ["embed.js"]
    assert len(gzip.compress(site_files["embed.js"])) <= 10_000
    visitor.run("""window.heard = [];
        for (const type of ["input", "submit"]) addEventListener(type, (event) => {
          heard.push(event.inputType ?? type);
          event.preventDefault();
        });""")

    # Typed while Python loads, and never corrected.
    area.press_sequentially("teh end, see you tomor")
    visitor.offers("tomorrow")
    expect(page.locator(".completion")).to_have_text("row")
    expect(page.get_by_role("status")).to_contain_text("Suggestions: tomorrow")
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    assert not page.evaluate(AUDIT)
    visitor.press("Tab")
    expect(area).to_have_value("teh end, see you tomorrow ")
    visitor.press(UNDO)
    expect(area).to_have_value("teh end, see you tomor")
    visitor.type("r").press("Tab").type("! teh ")
    expect(area).to_have_value("teh end, see you tomorrow! teh ")
    visitor.press("ArrowDown", "Enter").type("I want ")
    visitor.offers("to").press("Alt+ArrowDown", "Enter")
    expect(area).to_have_value("teh end, see you tomorrow! teh \nI want to ")
    expect(visitor.suggestions).to_have_count(5)
    visitor.press("Tab")
    expect(page.locator("#title")).to_be_focused()
    expect(visitor.suggestions).to_have_count(0)

    visitor.type("good afterno").offers("afternoon").press("Escape")
    expect(visitor.suggestions).to_have_count(0)
    visitor.type("o").offers("afternoon").suggestions.first.click()
    expect(page.locator("#title")).to_have_value("good afternoon ")
    assert set(page.evaluate("heard")) == {"insertText", "insertLineBreak", "historyUndo"}
    visitor.run("$('#title').type = 'password'")
    visitor.type("tomor")
    expect(visitor.suggestions).to_have_count(0)
    assert page.evaluate(STORED) == "[{},{}]"

    # A later page finds Python in the cache.
    page.wait_for_function("() => caches.keys().then((names) => names.length > 1)")
    site.requests.clear()
    page.reload()
    visitor.enter("textarea")
    assert not [path for path in site.requests if path.endswith((".wasm", ".msgpack", ".zip"))]
    site.stop()


def test_the_api_learning_and_what_destroy_leaves(open_host):
    visitor = open_host("<textarea id=one></textarea><textarea id=two></textarea>")
    page, one, two = visitor.page, visitor.page.locator("#one"), visitor.page.locator("#two")
    before = page.evaluate(STATE)
    visitor.run("""document.fields = [await attach($("#one"), { autocorrect: true, learn: true }),
        await attach($("#two"), { model: "messages" })];""")
    visitor.enter("#one").type("come wiht Zorblat and Zorblat to ")
    expect(one).to_have_value("Come with Zorblat and Zorblat to ")
    expect(page.locator(".mark:visible")).to_have_count(1)
    # Going back to a marked word, and to a selected one.
    visitor.type("a lively cafe").run("$('#one').setSelectionRange(7, 7)")
    visitor.offers("wiht").press("Escape")
    expect(visitor.suggestions).to_have_count(0)
    visitor.run("$('#one').setSelectionRange(35, 41)")
    visitor.offers("lovely").press("Alt+ArrowDown", "Enter")
    expect(one).to_have_value("Come with Zorblat and Zorblat to a lovely cafe")
    visitor.enter("#two").type("wiht zorb").offers("Zorblat")
    expect(two).to_have_value("wiht zorb")
    expect(page.locator(".mark:visible")).to_have_count(0)

    with page.workers[0].expect_event("close", timeout=PATIENCE_MS):
        visitor.run("for (const field of document.fields) field.destroy();")
    assert page.evaluate(STATE) == before
    assert "zorblat" in page.evaluate(STORED)
    visitor.type(" tomor").press("Tab")
    expect(two).to_have_value("wiht zorb tomor")

    answers = visitor.run("""const words = await load();
        const refusal = await load({ model: "xx" }).catch((error) => error.message);
        return [await words.suggest("see you tom"), await words.correct("come ", "wiht"), refusal];""")
    assert answers[:2] == [Predictor.load().suggest("see you tom"), "with"]
    assert answers[2].startswith("There is no model “xx”, only general")


def test_dialogs_scrolling_shadow_roots_and_the_hosts_styles(open_host):
    visitor = open_host(
        """<style>div, span, button { color: red !important; display: block !important; margin: 9px }
          .dark { background: #123; color: #eee !important; --foreword-accent: rgb(1, 2, 3) }</style>
        <div id=scroller style="height: 120px; overflow: auto"><p style="height: 900px"></p>
          <p id=rich class=dark contenteditable data-foreword><b>Bold</b><br>start</p>
          <p style="height: 900px"></p></div>
        <p id=later></p><dialog style="overflow: hidden; translate: 9px"><input data-foreword></dialog>"""
    )
    page, strip = visitor.page, visitor.page.get_by_role("listbox")
    visitor.enter("#rich").press("ControlOrMeta+End").type(", see you tomor").offers("tomorrow")
    expect(strip).to_have_css("background-color", "rgb(17, 34, 51)")
    expect(visitor.suggestions.first).to_have_css("color", "rgb(238, 238, 238)")
    for distance in (0, 12):
        page.locator("#scroller").evaluate("(box, distance) => box.scrollBy(0, distance)", distance)
        page.evaluate("async () => { for (const _ of 'abc') await new Promise(requestAnimationFrame); }")
        caret, completion = page.evaluate(CARET), page.locator(".completion").bounding_box()
        assert (completion["x"], completion["y"]) == pytest.approx((caret["x"], caret["y"]), abs=1.5)
        assert 0 <= strip.bounding_box()["y"] - caret["bottom"] < 10
    visitor.press("Tab").type("!")
    written = "<b>Bold</b><br>start, see you tomorrow!"
    expect(page.locator("#rich")).to_have_js_property("innerHTML", written)
    page.locator("#scroller").evaluate("box => box.scrollTo(0, 0)")
    expect(visitor.suggestions).to_have_count(0)

    visitor.run("""$("#later").attachShadow({ mode: "open" }).innerHTML =
        "<textarea data-foreword></textarea><p contenteditable data-foreword></p>";""")
    for selector in ("#later textarea", "#later p"):
        visitor.enter(selector).type("good afterno").offers("afternoon").press("Tab").type("all")
    expect(page.locator("#later textarea")).to_have_value("good afternoon all")
    expect(page.locator("#later p")).to_have_text("good afternoon all")

    visitor.run("$('dialog').showModal()")
    visitor.enter("dialog input").type("A title too long for its box, see you tomor").offers("tomorrow")
    visitor.suggestions.first.click()
    expect(page.locator("dialog input")).to_have_value(re.compile("tomorrow $"))
    expect(visitor.suggestions).to_have_count(5)
    visitor.press("Escape")
    expect(page.locator("dialog")).to_be_visible()
    visitor.press("Escape")
    expect(page.locator("dialog")).to_be_hidden()


@pytest.fixture(scope="module")
def editors():
    options = "{ entryPoints: ['tests/e2e/hosts/editors.js'], bundle: true, write: false }"
    command = ["node", "-p", f"require('esbuild').buildSync({options}).outputFiles[0].text"]
    return {"editors.js": subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout}


@pytest.mark.parametrize("options", ["", "autocorrect"])
def test_react_quill_prosemirror_and_codemirror(open_host, editors, options):
    boxes = "".join(f"<div id={name} data-foreword='{options}'></div>" for name in EDITORS)
    visitor = open_host(f"{EDITOR_STYLE}{boxes}<script src=editors.js></script>", files=editors)

    def holds(name, text):
        for _ in range(200):
            if (found := visitor.page.evaluate(f"texts.{name}()")).lower() == text:
                return
            visitor.page.wait_for_timeout(25)
        pytest.fail(f"{name} holds {found!r}, not {text!r}")

    for name in EDITORS:
        first = "come with me" if options else "come wiht me"
        visitor.enter(f"#{name} :is(textarea, [contenteditable=true])").type("come wiht me")
        holds(name, first)
        visitor.press("Enter").type("see you tomorx").press("Backspace").offers("tomorrow").press("Tab")
        holds(name, f"{first}\nsee you tomorrow ")
        visitor.type("! it was beautful").offers(re.compile("beautiful"))
        visitor.page.wait_for_timeout(1100 * (name != "react"))  # editors join quicker changes in one step
        visitor.suggestions.first.click()
        holds(name, f"{first}\nsee you tomorrow! it was beautiful ")
        visitor.press(UNDO)
        holds(name, f"{first}\nsee you tomorrow! it was beautful")


def test_tab_completes_after_a_backspace_that_python_has_yet_to_hear_of(open_host):
    visitor = open_host("<textarea data-foreword></textarea><input>")
    visitor.page.add_init_script(SLOW_PYTHON)
    visitor.page.reload()
    visitor.enter("textarea").type("see you tomorx").offers("tomorrow")
    visitor.page.evaluate("holdPython()")
    visitor.press("Backspace").press("Tab")
    visitor.page.evaluate("releasePython()")
    expect(visitor.page.locator("textarea")).to_have_value("see you tomorrow ")


def test_on_a_phone_above_its_keyboard_or_with_our_keys(open_host):
    visitor = open_host(
        "<textarea id=plain data-foreword></textarea><p style='height: 560px'></p>"
        "<form><input id=keyed name=q data-foreword='keys autocorrect'></form>",
        "phone",
    )
    page, thumbs = visitor.page, Thumbs(visitor.page)
    visitor.enter("#plain").type("see you tomor").offers("tomorrow")
    for height in (844, 500):  # as the device's keyboard rises
        page.set_viewport_size({"width": 390, "height": height})
        page.evaluate("async () => { for (const _ of 'abc') await new Promise(requestAnimationFrame); }")
        box = page.get_by_role("listbox").bounding_box()
        assert (box["width"], box["y"] + box["height"]) == pytest.approx((390, height), abs=1)
    visitor.suggestions.first.tap()
    expect(page.locator("#plain")).to_have_value("see you tomorrow ")

    page.set_viewport_size({"width": 390, "height": 844})
    keyed = page.locator("#keyed")
    keyed.tap()
    expect(keyed).to_have_attribute("inputmode", "none")
    expect(visitor.suggestions).to_have_count(5)
    thumbs.type("come wiht ")
    thumbs.swipe("friends")
    expect(keyed).to_have_value("Come with friends ")
    box = keyed.bounding_box()
    assert box["y"] + box["height"] <= page.get_by_role("listbox").bounding_box()["y"]
    keyed.evaluate("(field) => { field.readOnly = true; }")
    thumbs.type("no")
    expect(keyed).to_have_value("Come with friends ")
    thumbs.tap("enter")
    expect(page).to_have_url(re.compile(r"\?q=Come\+with\+friends\+$"))


def test_without_python_the_field_is_an_ordinary_field(open_host, site_files):
    site = Host()
    site.faults[".wasm"] = "missing"
    visitor = open_host(
        "<textarea data-foreword=autocorrect></textarea><input>", site=site.publish(site_files)
    )
    with visitor.page.expect_console_message(lambda message: "no suggestions" in message.text):
        visitor.page.locator("textarea").focus()
    visitor.type("teh tomor").press("Enter", "Tab")
    expect(visitor.page.locator("textarea")).to_have_value("teh tomor\n")
    expect(visitor.page.locator("input")).to_be_focused()
    site.stop()


def test_the_sites_own_page_has_a_live_form(new_context, site_url):
    visitor = Visitor(new_context().new_page(), site_url)
    visitor.page.goto(f"{site_url}embedding.html")
    expect(visitor.page.locator("pre").first).to_contain_text(f'src="{site_url}embed.js"')
    visitor.enter("[name=comment]").type("See you tomor").offers("tomorrow")


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")
@pytest.mark.parametrize("launch", [firefox, webkit])
def test_in_other_browsers(launch, host, site_url, editors):
    boxes = "".join(f"<div id={name} data-foreword></div>" for name in EDITORS)
    body = f"{EDITOR_STYLE}{boxes}<script src=editors.js></script>"
    first = """return [...document.documentElement.children]
        .some((host) => host.shadowRoot?.querySelector(".slot")?.checkVisibility()
            && host.shadowRoot.querySelector(".slot").dataset.suggestion === "tomorrow")"""
    with launch() as driver:
        driver.get(host.publish({"index.html": host_page(site_url, body), **editors}, "/"))
        for name in EDITORS:
            find(driver, f"#{name} :is(textarea, [contenteditable=true])").click()
            ActionChains(driver).send_keys("see you tomor").perform()
            wait_for(driver, lambda: driver.execute_script(first))
            ActionChains(driver).send_keys(f"{Keys.TAB}!").perform()
            wait_for(
                driver,
                lambda name=name: driver.execute_script(f"return texts.{name}()") == "see you tomorrow!",
            )
