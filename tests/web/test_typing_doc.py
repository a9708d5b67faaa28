import re
from pathlib import Path

import pytest

from tests.web.typist import Typist

PAGE = (Path(__file__).parents[2] / "docs" / "typing.md").read_text(encoding="utf-8")
ROWS = [
    ("" if section.startswith("Capitals") else "I think ", keys, text)
    for section in PAGE.split("\n## ")
    for keys, text in re.findall(r"^\| `(.+?)` \| `(.+?)` \|", section, re.MULTILINE)
]


@pytest.mark.parametrize(("opening", "keys", "text"), ROWS)
def test_the_rows_hold(opening, keys, text):
    assert Typist(opening, on_screen=True).type(keys).text == opening + text.replace("_", " ")


def test_the_example_runs():
    assert len(ROWS) > 10
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], {})
