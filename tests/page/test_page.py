import ast
import json
import re
from dataclasses import replace
from pathlib import Path

from pbem.page import runtime
from pbem.page.page import index_page
from pbem.report.rendering import environment, remembered
from tests.page.games import carried, scene
from tests.records import EXAMPLE


def test_each_report_is_linked_with_the_turns_that_it_covers():
    reports = [0, 1, 7, *range(8, 20), 60]
    page = index_page(replace(scene(EXAMPLE, 60), reports=reports))
    assert re.findall(r'data-reports="([^"]*)"', page) == ["-1 0 1 7 8 9 10 11 12"]
    assert {int(turn) for turn in re.findall(r'href="reports/(\d{4})\.html"', page)} == {0, *reports[-8:]}
    assert '0060.html">Turns 20–60<' in page


def test_the_page_is_small_and_the_same_each_time():
    for turn in (0, 140, 368):
        page = index_page(scene(EXAMPLE, turn, advice=True))
        assert len(page.encode()) < 400_000
        assert page == index_page(scene(EXAMPLE, turn, advice=True))


def test_only_a_web_address_is_linked():
    def page(url):
        return index_page(scene(EXAMPLE, 0, url=url))

    assert 'href="https://example.org/game/"' in page("https://example.org/game/")
    assert "javascript:" not in page("javascript:alert(1)")


def test_a_slow_text_is_made_again_only_when_its_stamp_changes(monkeypatch, tmp_path):
    monkeypatch.setattr(environment().bytecode_cache, "directory", str(tmp_path))
    made = [remembered("text", stamp, text.upper) for stamp, text in (("1", "a"), ("1", "b"), ("2", "c"))]
    assert made == ["A", "A", "C"]


def code(text):
    tree = ast.parse(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and isinstance(node.value.value, str):
            node.value.value = ""
    return ast.dump(tree)


def test_the_page_carries_the_very_code_that_the_referee_runs():
    files = carried()
    assert "engine/turns.py" in files
    for name in files:
        read = code if name.endswith(".py") else json.loads
        assert read(files[name]) == read((Path(runtime.__file__).parents[2] / name).read_text(encoding="utf-8")), name
