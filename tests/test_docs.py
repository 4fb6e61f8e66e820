"""The examples in the README and the manual do what they say."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from pbem.cli import main
from pbem.notation import Sheet
from pbem.notation.orders import read_orders
from pbem.notation.settings import read_settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PLAYERS = {name: name for name in ("Ann", "Bob", "Cy", "Dee")}


def blocks(page, kind):
    return re.findall(rf"(?ms)^```{kind}\n(.*?)^```$", page.read_text(encoding="utf-8"))


def pages_with(kind):
    return pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, kind)], ids=lambda page: page.name)


@pages_with("console")
def test_commands_print_what_is_shown(page, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for step in re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))[1:]:
        command, *shown = step.splitlines()
        environment = os.environ | {"HOME": str(tmp_path), "PATH": path}
        done = subprocess.run(["bash", "-c", command], cwd=tmp_path, env=environment, capture_output=True, text=True)
        printed = done.stdout + done.stderr
        assert all(line in printed for line in shown), f"{command}\n{printed}"
        assert shown or (done.returncode, printed) == (0, ""), f"{command}\n{printed}"


@pages_with("pycon")
def test_python_examples_run(page):
    example = doctest.DocTestParser().get_doctest("".join(blocks(page, "pycon")), {}, page.name, None, 0)
    assert doctest.DocTestRunner().run(example).failed == 0


@pages_with("(?:yaml|orders)")
def test_files_are_read(page):
    for text in blocks(page, "(?:yaml|orders)"):
        if text.startswith(("from:", "name:")):
            assert read_settings(text, "config" if text.startswith("from:") else "game").data
        elif text.startswith("ruling:"):
            assert next(read_orders(text, PLAYERS)).data["ruling"]["why"]
        else:
            sheets = list(read_orders(text, PLAYERS, defaults={"player": "Ann"}))
            assert {type(sheet) for sheet in sheets} == {Sheet}, f"{text}\n{sheets}"


def test_the_manual_has_every_command_and_help_explains_every_option():
    text = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    for name in main.list_commands(None):
        command = main.get_command(None, name)
        assert f"`pbem {name}" in text
        for option in (option for option in command.params if option.param_type_name == "option"):
            assert option.help, option.opts


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
