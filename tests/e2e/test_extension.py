"""The unpacked extension on pages of our own: in Chromium, under Mozilla's linter, and briefly in Firefox."""

import json
import re
import subprocess

import pytest
from playwright.sync_api import expect
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from foreword_builder.cli import main
from tests.e2e.browsing import PATIENCE_MS, ROOT
from tests.e2e.extended import launch_extended, offered, type_until_offered, until
from tests.e2e.hosting import Host
from tests.e2e.test_site_browsers import firefox, program

STRICT = "default-src 'none'; frame-src *; require-trusted-types-for 'script'"
FORM = f"""<!doctype html><meta http-equiv="Content-Security-Policy" content="{STRICT}">
<textarea id="letter" cols="70" rows="4"></textarea> <input id="line">
<div id="rich" contenteditable></div> <iframe src="frame.html"></iframe>
<input type="password" id="a"> <input autocomplete="cc-number" id="b">
<input autocomplete="one-time-code" id="c"> <input type="email" id="d"> <input type="url" id="e">"""
PAGES = {
    "index.html": FORM.encode(),
    "frame.html": b"<!doctype html><textarea></textarea>",
    "written.html": b"""<!doctype html><iframe></iframe><script>
        const written = frames[0].document;
        written.open(), written.write("<body contenteditable>"), written.close();</script>""",
    "article.html": b"<!doctype html><p>Nothing to write in. <button>Like</button>",
}
NAME = "Zorblat"
ATTACH = "async (url) => void (await (await import(url)).attach(document.activeElement))"

# All that a page can learn of `word` by looking.
LOOK = """word => [
  document.documentElement.outerHTML.includes(word),
  [...document.querySelectorAll("*")].some((element) => element.shadowRoot),
  window.find(word, false, false, true),
]"""
# Firefox lets a page into a closed shadow root, from the node under the mouse.
RUMMAGE = """
const root = under.getRootNode();
const pixels = [...root.querySelectorAll("canvas")].map((canvas) => {
  try { return canvas.toDataURL(); } catch (error) { return error.name; }
});
const found = /tomorrow|>row</i.test(root.innerHTML);
root.querySelectorAll("button")[1].click();
return [found, [...new Set(pixels)]];
"""
MAKE_UP_KEYS = """async (field) => {
  const send = (event) => field.dispatchEvent(event);
  const key = (key, more) => send(new KeyboardEvent("keydown", { key, bubbles: true, ...more }));
  field.focus();
  field.select();
  for (const data of "Ask Zorb") {
    key(data);
    send(new InputEvent("beforeinput", { data, inputType: "insertText", bubbles: true, cancelable: true }));
    document.execCommand("insertText", false, data);
  }
  await new Promise((resolve) => setTimeout(resolve, 500));
  key("Tab"), key("ArrowDown", { altKey: true }), key("Enter");
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("extension")
    assert main(["extension", str(folder), "--model", "general", "--model", "news"]) == 0
    return folder


@pytest.fixture(scope="module")
def url():
    host = Host()
    yield host.publish(PAGES)
    host.stop()


class Browser:
    def __init__(self, context, problems):
        self.context = context
        context.on("weberror", lambda error: problems.append(error.error.stack or error.error.message))
        self.worker = (context.service_workers or [None])[0] or context.wait_for_event("serviceworker")
        self.origin = self.worker.url.split("/js/")[0]

    def open(self, url):
        page = self.context.new_page()
        page.goto(url if "://" in url else f"{self.origin}/{url}")
        return page

    def pythons(self):
        devtools = self.context.new_cdp_session(self.context.pages[0])
        targets = devtools.send("Target.getTargets")["targetInfos"]
        return [target["targetId"] for target in targets if target["url"].endswith("offscreen.html")]

    def learned(self):
        options = self.open("options.html")
        options.get_by_role("button", name="My words").click()
        expect(options.get_by_role("dialog").get_by_role("status")).not_to_contain_text(
            "Waiting", timeout=PATIENCE_MS
        )
        words = options.locator("[data-word]").evaluate_all("rows => rows.map((row) => row.dataset.word)")
        options.close()
        return words


@pytest.fixture
def start(playwright, folder, tmp_path, problems):
    """Starts the browser, or starts it again."""
    running = []

    def start():
        while running:
            running.pop().close()
        running.append(launch_extended(playwright, folder, tmp_path / "profile"))
        return Browser(running[0], problems)

    yield start
    running.pop().close()


def test_one_python_suggests_in_every_field_and_tab_until_switched_off(start, url, site_url):
    browser = start()
    article = browser.open(url + "article.html")
    article.get_by_role("button").click()
    article.keyboard.type("jk")
    devtools = article.context.new_cdp_session(article)
    scripts = []
    devtools.on("Debugger.scriptParsed", lambda script: scripts.append(script["url"]))
    devtools.send("Debugger.enable")
    assert [script.split("/")[-1] for script in scripts if script.startswith(browser.origin)] == [
        "content.js"
    ]
    assert browser.pythons() == []

    page = browser.open(url)
    in_frame = page.frame_locator("iframe").locator("textarea")
    for field in [page.locator("#letter"), page.locator("#line"), page.locator("#rich"), in_frame]:
        field.focus()
        type_until_offered(page, "See you tomor", "tomorrow")
        page.keyboard.press("Tab")
        until(lambda field=field: "See you tomorrow" in field.evaluate("e => e.value ?? e.textContent"))
    written = browser.open(url + "written.html")
    written.frame_locator("iframe").locator("body").focus()
    type_until_offered(written, "See you tomor", "tomorrow")
    written.close()
    python = browser.pythons()
    assert len(python) == 1

    # A field that its site gives to embed.js gets no second list, though it had ours already.
    embedded = browser.open(url + "frame.html")
    embedded.locator("textarea").focus()
    type_until_offered(embedded, "See you tomor", "tomorrow")
    embedded.evaluate(ATTACH, f"{site_url}embed.js")
    embedded.keyboard.type("r")
    expect(embedded.locator("[data-suggestion]").first).to_have_text("tomorrow")
    until(lambda: offered(embedded).count("tomorrow") == 1)
    embedded.close()
    page.bring_to_front()

    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")
    type_until_offered(page, "morni", "morning")
    other = browser.open(url.replace("127.0.0.1", "localhost"))
    other.locator("#letter").click()
    type_until_offered(other, "Happy birthd", "birthday")
    assert browser.pythons() == python

    # The pop-up, opened as a tab, is told which tab it hangs over.
    popup = browser.context.new_page()
    popup.add_init_script(f"chrome.tabs.query = async () => [{{ url: '{url}' }}]")
    popup.goto(f"{browser.origin}/popup.html")
    popup.get_by_role("switch", name="Suggest on this site").uncheck()
    until(lambda: not offered(page))
    page.keyboard.type("ng, good afterno")
    other.bring_to_front()
    type_until_offered(other, "ay, good afterno", "afternoon")
    assert not offered(page)

    popup.evaluate("chrome.runtime.sendMessage('site')")  # wakes the background worker
    browser.context.service_workers[-1].evaluate("chrome.commands.onCommand.dispatch('pause')")
    expect(popup.get_by_role("switch", name="Pause everywhere")).to_be_checked()
    until(lambda: not offered(other))
    popup.get_by_role("switch", name="Pause everywhere").uncheck()
    other.bring_to_front()
    until(lambda: other.keyboard.press("Backspace") or other.keyboard.type("o") or offered(other))

    # Python's page goes, as after half an hour without a key.
    devtools.send("Target.closeTarget", {"targetId": python[0]})
    until(lambda: not offered(other))
    type_until_offered(other, "on and good eveni", "evening")


def test_it_learns_for_itself_and_no_page_can_get_at_that(start, url, visit, tmp_path):
    browser = start()
    page = browser.open(url)
    letter = page.locator("#letter")
    letter.click()
    type_until_offered(page, "See you tomor", "tomorrow")
    for secret in "abcde":
        page.locator(f"#{secret}").click()
        page.keyboard.type("I saw Quuxly and then Quuxly again ")
        assert not offered(page)
    letter.fill("")
    page.keyboard.type(f"I saw {NAME} today. We like {NAME} a lot. ")
    type_until_offered(page, "Call Zorb", NAME)
    letter.evaluate("field => { field.value = ''; }")
    type_until_offered(page, "Ask Zorb", NAME)
    assert page.evaluate(LOOK, NAME) == [False, False, False]

    letter.evaluate(MAKE_UP_KEYS)
    assert not offered(page)
    page.keyboard.press("Tab")
    expect(page.locator("#line")).to_be_focused()
    expect(letter).to_have_value("Ask Zorb")
    assert page.evaluate("async () => [localStorage.length, await indexedDB.databases()]") == [0, []]
    assert "Quuxly" not in until(lambda: NAME in (words := browser.learned()) and words)

    options = browser.open("options.html")
    options.get_by_role("button", name="My data").click()
    with options.expect_download() as download:
        options.get_by_role("button", name="Export", exact=True).click()
    download.value.save_as(export := tmp_path / "export.json")
    pad = visit()
    for name in ["Menu", "My data"]:
        pad.get_by_role("button", name=name).click()
    pad.locator("dialog input[accept*=json]").set_input_files(export)
    expect(pad.locator(".outcome")).to_contain_text("Merged")
    pad.keyboard.press("Escape")
    pad.locator("textarea").fill("Ask Zorb")
    expect(pad.locator(f'[data-suggestion="{NAME}"]')).to_be_visible()

    browser = start()
    assert NAME in browser.learned()
    options = browser.open("options.html")
    with options.expect_navigation():
        for name in ["My data", "Erase", "Erase everything"]:
            options.get_by_role("button", name=name, exact=True).click()
    assert browser.learned() == []
    options.get_by_role("button", name="My data").click()
    options.locator("dialog input[accept*=json]").set_input_files(export)
    expect(options.locator(".outcome")).to_contain_text("Merged")
    (notes := tmp_path / "notes.txt").write_text("ask Wibbleton and Wibbleton")
    options.locator("dialog input[multiple]").set_input_files(notes)
    expect(options.locator(".outcome")).to_contain_text("include Wibbleton")
    assert NAME in browser.learned()


def test_a_private_window_gets_suggestions_and_teaches_nothing(start, url):
    allow = """id => chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true }).then(() =>
        chrome.developerPrivate.updateExtensionConfiguration({ extensionId: id, incognitoAccess: true }))"""
    browser = start()
    browser.open("chrome://extensions").evaluate(allow, browser.origin.split("/")[-1])
    browser = start()
    with browser.context.expect_page() as opened:
        browser.worker.evaluate("url => chrome.windows.create({ url, incognito: true })", url)
    for page, name in [(opened.value, "Quuxly"), (browser.open(url), NAME)]:
        page.locator("#letter").focus()
        type_until_offered(page, "See you tomor", "tomorrow")
        type_until_offered(page, f"row. I saw {name} today. We like {name} a lot. See you tomor", "tomorrow")
        page.close()
    assert "Quuxly" not in until(lambda: NAME in (words := browser.learned()) and words)


def test_python_takes_every_call_that_a_field_makes(folder):
    scripts = "".join(path.read_text("utf-8") for path in (folder / "js/field").rglob("*.js"))
    host = (folder / "js/extension/host.js").read_text("utf-8")
    allowed = json.loads(re.search(r"FIELD_CALLS = (\[.*?\])", host, re.DOTALL)[1])
    # Only the pad has a panel that explains.
    assert set(re.findall(r'call\("(\w+)"', scripts)) == {*allowed, "explain"}


def test_mozillas_linter_passes_it(folder):
    linter = ROOT / "node_modules/.bin/web-ext"
    command = [
        program(str(linter)),
        "lint",
        "--source-dir",
        folder,
        "--output",
        "json",
        "--no-config-discovery",
    ]
    linted = subprocess.run(command, capture_output=True, text=True, check=False)
    assert json.loads(linted.stdout)["errors"] == []


def test_in_firefox_it_completes_a_word_that_the_page_cannot_see(folder, url):
    with firefox() as driver:
        driver.install_addon(str(folder), temporary=True)
        driver.get(url)
        letter = driver.find_element(By.ID, "letter")

        driver.execute_script(
            "addEventListener('mousemove', (event) => (window.under = event.originalTarget))"
        )
        letter.send_keys("See you tomor")

        def point_at_the_list():
            pointer = ActionChains(driver).move_to_element_with_offset(letter, -200, 8)
            pointer.move_by_offset(1, 0).perform()
            return driver.execute_script("return window.under?.getRootNode() instanceof ShadowRoot")

        until(point_at_the_list)
        assert driver.execute_script(f"return ({LOOK})('tomorrow')") == [False, False, False]
        assert driver.execute_script(RUMMAGE) == [False, ["SecurityError"]]
        letter.send_keys(Keys.TAB)
        until(lambda: letter.get_property("value") == "See you tomorrow ")
