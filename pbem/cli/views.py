"""The commands that give a game as a file."""

from pathlib import Path

import click

from engine import Illegal, positions
from pbem import languages
from pbem.cli import options
from pbem.cli.common import table_to_read
from pbem.drawing import png
from pbem.errors import Misuse
from pbem.notation.positions import write_position
from pbem.referee.reports import past_scene, scene_of
from pbem.report import pages
from pbem.report.pictures import map_svg
from pbem.report.rounds import as_csv, rounds_of


@click.option("--turn", type=int, metavar="N", help="Default: the last.")
@click.option("--format", "kind", type=click.Choice(["md", "html"], False), default="md", help="Default: md.")
def report(folder: Path, turn: int | None, kind: str) -> None:
    table = table_to_read(folder)
    last = table.state.turn
    turn = last if turn is None else turn
    if not 0 <= turn <= last:
        raise Misuse(f"There is no turn {turn}: --turn takes 0 to {last}.")
    if stored := table.store.read(f"reports/{turn:04}.{kind}"):
        click.echo(stored, nl=False)
        return
    scene = scene_of(table) if turn == last else past_scene(table, turn)
    with languages.spoken(table.settings.language):
        click.echo(pages.markdown(scene) if kind == "md" else pages.html(scene), nl=False)


def position(folder: Path) -> None:
    table = table_to_read(folder)
    try:
        click.echo(write_position(positions.from_state(table.state, table.settings.show)), nl=False)
    except Illegal as illegal:
        raise Misuse(str(illegal)) from None


@click.option("-o", "--output", type=options.PATH, metavar="FILE", required=True, help="It ends in .svg or .png.")
def map_(folder: Path, output: Path) -> None:
    if output.suffix.lower() not in (".svg", ".png"):
        raise Misuse(f"The map is drawn as SVG or PNG, so {output} must end in .svg or .png.")
    table = table_to_read(folder)
    with languages.spoken(table.settings.language):
        picture = map_svg(scene_of(table))
    try:
        output.write_bytes(png.to_png(picture) if output.suffix.lower() == ".png" else picture.encode())
    except OSError as error:
        raise Misuse(f"{output}: {error.strerror}.") from None


def rounds(folder: Path) -> None:
    scene = scene_of(table_to_read(folder))
    click.echo(as_csv(rounds_of(scene), scene.settings), nl=False)
