"""The templates, and what they may call."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import resources

from jinja2 import Environment, FileSystemBytecodeCache, FunctionLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup, escape

from engine.words import listed, plural, say, say_as, worded
from pbem.drawing.colours import COLOURS, INK, TILE_COLOURS
from pbem.menu.memory import language
from pbem.report import markdown
from pbem.report.narrow import narrow
from pbem.report.text import wrapped


def source(name: str) -> str:
    """A file of templates/."""
    return (resources.files("pbem.templates") / name).read_text(encoding="utf-8")


def colour_rules() -> str:
    """A class for each company, investor and colour of tile."""
    rules = [f".{name}{{background:{fill};color:{ink}}}" for name, (fill, ink) in COLOURS.items()]
    return "\n".join([*rules, *(f".{name}{{background:{fill};color:{INK}}}" for name, fill in TILE_COLOURS.items())])


def stylesheet() -> Markup:
    return Markup(source("report.css") + colour_rules())


def _text(words: str) -> Markup:
    """A player's quotation of a marker is not found by a search of the page's source."""
    return Markup(str(escape(words)).replace("“#", "“&#35;").replace("\n", "<br>"))


def _verbatim(form: str) -> Markup:
    """Escaped no more than a <pre> needs, so that the page's source holds the form itself."""
    return Markup(re.sub("&(?! )", "&amp;", form).replace("<", "&lt;"))


def _folded(words: str, first: str = "", later: str = "") -> str:
    """A paragraph of a plain mail."""
    return "\n".join(wrapped(words, 72, first, later))


def _classes(align: str, look: str = "") -> Markup:
    names = f"{'n' * (align == '>')} {look}".strip()
    return Markup(f' class="{names}"' if names else "")


class _Compiled(FileSystemBytecodeCache):
    """Compiling the templates would take a sixth of each turn's time."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # a full /tmp must not stop a game
            super().dump_bytecode(bucket)


@cache
def environment() -> Environment:
    """Templates named *.html.j2 escape what they are given."""
    jinja = Environment(
        loader=FunctionLoader(source),
        autoescape=lambda name: ".html" in (name or ""),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        optimized=False,
    )
    with suppress(OSError, RuntimeError):  # Jinja takes only a folder that no other user can write to
        jinja.bytecode_cache = _Compiled(pattern="pbem-%s.cache")
    jinja.globals.update(stylesheet=stylesheet, classes=_classes, md=markdown, wrapped=wrapped, language=language)
    jinja.globals.update(say=say, say_as=say_as, plural=plural, listed=listed, worded=worded)
    jinja.filters.update(text=_text, verbatim=_verbatim, narrow=narrow, folded=_folded)
    return jinja


def remembered(name: str, stamp: str, make: Callable[[], str]) -> str:
    """A text that is slow to make. It is kept with the compiled templates, as code, until `stamp` changes."""
    if not (kept := environment().bytecode_cache):
        return make()
    bucket = kept.get_bucket(environment(), name, None, stamp)
    if bucket.code is None:
        bucket.code = compile(repr(make()), name, "eval")
        kept.set_bucket(bucket)
    return str(bucket.code.co_consts[0])


def render(template: str, **values: object) -> str:
    return environment().get_template(template).render(values)
