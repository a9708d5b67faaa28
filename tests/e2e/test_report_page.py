from foreword_builder.cli import main
from tests.e2e.browsing import ROOT
from tests.language_samples import EXAMPLES


def test_the_report_fits_a_phone_and_is_accessible_in_both_themes(new_context, tmp_path):
    report = tmp_path / "report.html"
    assert main(["report", *map(str, EXAMPLES.glob("*.txt")), "-o", str(report)]) == 0
    page = new_context("phone").new_page()
    page.goto(report.as_uri())
    page.evaluate("for (const part of document.querySelectorAll('details')) part.open = true")
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    line_colours = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate("axe.run().then((found) => found.violations.map((each) => each.id))") == []
        line = page.locator("svg path[style*=series]").first
        line_colours.add(line.evaluate("(line) => getComputedStyle(line).stroke"))
    assert len(line_colours) == 2
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
