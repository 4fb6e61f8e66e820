"""Work that the pages of one turn share."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, cast

from pbem.report.scene import Scene

_Made = TypeVar("_Made")


def once(make: Callable[[Scene], _Made]) -> Callable[[Scene], _Made]:
    """Keep the result on the scene, as `cached_property` would: a scene is frozen, but cannot be hashed."""
    key = f"{make.__module__}.{make.__name__}"

    @wraps(make)
    def remembered(scene: Scene) -> _Made:
        if key not in vars(scene):
            vars(scene)[key] = make(scene)
        return cast(_Made, vars(scene)[key])

    return remembered
