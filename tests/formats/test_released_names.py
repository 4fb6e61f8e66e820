"""A program written against a release still finds its modules, names and arguments.

1.names has a line for each module of the first release: its path, then each public name with its arguments.
"""

import inspect
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from pbem import moved

RELEASED = {line.split()[0]: line.split()[1:] for line in Path(__file__).with_name("1.names").read_text().splitlines()}


def fault(module, entry):
    name, has_arguments, arguments = entry.rstrip(")").partition("(")
    try:
        found = reduce(getattr, name.split("."), module)
    except AttributeError:
        return f"{name} is gone"
    if not has_arguments:
        return None
    now = {key: one for key, one in inspect.signature(found).parameters.items() if key not in ("self", "cls")}
    then = list(filter(None, arguments.split(",")))
    in_order = [key for key in then if not key.endswith("=")]
    needed = {key for key, one in now.items() if one.default is one.empty and one.kind.name[:3] != "VAR"}
    given = {key.rstrip("=") for key in then}
    fits = list(now)[: len(in_order)] == in_order and needed <= given <= now.keys()
    return None if fits else f"{name} takes other arguments"


@pytest.mark.parametrize("path", RELEASED)
def test_names_and_arguments_are_kept(path):
    module = import_module(path)
    assert list(filter(None, (fault(module, entry) for entry in RELEASED[path]))) == []


@pytest.mark.parametrize("old", moved.MOVED)
def test_an_old_path_gives_the_very_module(old):
    assert import_module(old) is import_module(moved.MOVED[old])


def test_a_package_takes_its_modules_along():
    from pbem.post import passes

    assert passes is import_module("pbem.cron.passes")
    with pytest.raises(ModuleNotFoundError):
        import_module("pbem.post.nothing")
