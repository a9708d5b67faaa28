"""axe-core finds nothing on any screen, in light or dark."""

import pytest
from playwright.sync_api import expect

from tests.e2e.browsing import ROOT

AUDIT = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => [id, node.html, node.failureSummary]));
}"""


def screens(page):
    """Visits each screen in turn, and yields its name."""
    yield "empty"
    page.keyboard.type("See you tomorow")
    page.get_by_role("button", name="Menu").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    yield "menu"
    page.get_by_role("button", name="Why these").click()
    expect(page.locator("#why tbody tr").first).to_be_visible()
    yield "typing, with the why panel"
    page.get_by_role("button", name="Clear").click()
    page.get_by_role("button", name="Emoji", exact=True).click()
    expect(page.get_by_label("Search emoji")).to_be_visible()
    yield "emoji, and a toast"
    for dialog in ["Settings", "Help and about"]:
        page.get_by_role("button", name="Menu").click()
        page.get_by_role("button", name=dialog).click()
        yield dialog
        page.keyboard.press("Escape")


@pytest.mark.parametrize(("device", "scheme"), [("phone", "dark"), ("desktop", "light")])
def test_no_axe_violations(visit, device, scheme):
    page = visit(device, color_scheme=scheme, reduced_motion="reduce")
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    found = {}
    for screen in screens(page):
        assert page.evaluate("document.getAnimations().length") == 0, screen
        found[screen] = page.evaluate(AUDIT)
    assert not {screen: violations for screen, violations in found.items() if violations}
