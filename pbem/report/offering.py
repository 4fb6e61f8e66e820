"""What a mail puts to its reader: the buttons, the pictures of track, and the moves that have no button."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from engine import Order, TurnSoFar, split, track
from engine.board import HEXES, hex_name
from engine.words import listed, plural, say, together
from pbem import menu
from pbem.menu import likely, operating
from pbem.menu.listing import price, runs
from pbem.menu.offers import Offer, Track, cost
from pbem.menu.warning import in_a_row, with_warnings
from pbem.report import choices, pictures, track_choices
from pbem.report.form import purse
from pbem.report.form_lines import Row
from pbem.report.questions import at_stake
from pbem.report.scene import Scene
from pbem.report.text import upper

# With the link to the game's page, a mail has 30 at most.
MOST_BUTTONS = 29
_CARD_WIDTH, _CLOSE_UP_WIDTH = 256, 620  # about twice what a phone shows

Mailto = Callable[[str], str]  # the address that opens a mail with these words


class Button(NamedTuple):
    label: str
    href: str
    note: str = ""
    warnings: Sequence[str] = ()

    @property
    def in_text(self) -> str:
        warned = say("{name} ({note})", name=self.label, note=together(self.warnings))
        heading = say("{heading}:", heading=warned if self.warnings else self.label)
        return f"{heading} <{self.href}>"


class Picture(NamedTuple):
    name: str
    svg: str
    width: int  # in pixels
    alt: str


class Card(NamedTuple):
    picture: Picture
    title: str
    facts: str
    buttons: list[Button]


class Section(NamedTuple):
    title: str
    buttons: list[Button]
    cards: list[Card]


class Panel(NamedTuple):
    """All that is for this reader alone."""

    headline: str = ""  # only if the reader is awaited
    facts: Sequence[str] = ()  # the plain part has them in its form
    how: str = ""  # to answer
    carry_on: bool = False  # standing orders have just stopped
    routine: str = ""  # standing orders to suggest in the plain part
    close_up: Picture | None = None
    sections: Sequence[Section] = ()
    others: Sequence[Row] = ()
    later: Sequence[str] = ()  # a paragraph on the reader's other turns of this round, and a line for each
    more_track: Sequence[str] = ()  # it stands at the end, out of the way
    standing: Sequence[str] = ()  # paragraphs
    links: Sequence[Button] = ()  # the few that the plain part has
    is_whole: bool = True  # with every table, and not only those that this round turns on

    @property
    def pictures(self) -> list[Picture]:
        cards = (card.picture for section in self.sections for card in section.cards)
        return [*filter(None, [self.close_up]), *cards]


def offers(turn: TurnSoFar, plan: Mapping[str, Any], advice: bool, first: Sequence[Offer] = ()) -> list[Offer]:
    """For the player on turn, whose standing orders are `plan`."""
    others = likely.routines(turn.state, turn.player, plan)
    if advice:
        # Translators: the word that asks for the computer's move.
        others.append(Offer(likely.HELP, say("advice"), say("the computer suggests a turn")))
    return [*first, *likely.turns(turn, MOST_BUTTONS - len(first) - len(others)), *others]


def button(offer: Offer, mailto: Mailto) -> Button:
    label = offer.label or upper(in_a_row(offer.words.split("\n")))
    return Button(label, mailto(offer.words), offer.note, offer.warnings)


def sections(offered: Sequence[Offer], mailto: Mailto) -> list[Section]:
    found = []
    ranked = sorted(offered, key=lambda one: (one.group != likely.STOPPED, one.group != operating.TRACK))
    for title in dict.fromkeys(one.group for one in ranked):
        group = [one for one in offered if one.group == title]
        built = dict.fromkeys(one.track for one in group if one.track)
        cards = [_card(number, new, group, mailto) for number, new in enumerate(built, 1)]
        buttons = [button(one, mailto) for one in group if not one.track]
        found.append(Section("" if title == likely.STOPPED else say(title), buttons, cards))
    return found


def _card(number: int, new: Track, offered: Sequence[Offer], mailto: Mailto) -> Card:
    orders, state = new.turn.orders, new.turn.state
    hexes = [lay["hex"] for lay in _lays(orders)]
    shapes = (f"{lay['hex']} {track.track_text(lay['tile'], lay['rotation'])}" for lay in _lays(orders))
    alt = say("Track: {shapes}", shapes=in_a_row(shapes))
    picture = Picture(f"track{number}", pictures.track_svg(state, hexes), _CARD_WIDTH, alt)
    ways = (one._replace(label=_then(one.orders[len(orders) :])) for one in offered if one.track is new)
    return Card(picture, upper(menu.turn_words(orders)), _facts(new, hexes[-1]), [button(one, mailto) for one in ways])


def _then(rest: Sequence[Order]) -> str:
    # Translators: buttons beside a picture of track. {turn} is the rest of the move.
    return say("This, then {turn}", turn=menu.turn_words(rest)) if rest else say("Just this")


def _lays(orders: Sequence[Order]) -> list[Any]:
    return [value for kind, value in map(split, orders) if kind == "lay"]


def _facts(new: Track, hex_id: str) -> str:
    facts = (
        hex_name(hex_id) if HEXES[hex_id].name else "",
        price(sum(map(cost, new.turn.events))) or say("free"),
        runs(new.earning),
        new.towards and HEXES[new.towards].name and say("towards {place}", place=hex_name(new.towards)),
    )
    return upper(" · ".join(filter(None, facts)))


def turn_panel(scene: Scene, offered: Sequence[Offer], mailto: Mailto) -> Panel:
    steps = choices.rows(scene.turn, ())
    return Panel(
        facts=list(filter(None, [purse(scene), at_stake(scene.state), *(row.text for row in steps.pop("run", ()))])),
        close_up=_close_up(scene, offered),
        sections=sections(offered, mailto),
        others=list(_without_button(steps, offered)),
        more_track=track_choices.more_track(scene.turn),
    )


def _without_button(steps: Mapping[str, list[Row]], offered: Sequence[Offer]) -> Iterator[Row]:
    """A step whose every order has a button is left out."""
    covered = [order for one in offered for order in one.orders]
    for kind, step in steps.items():
        left = [row for row in step if not row.order or row.order not in covered or kind in ("sell", "found")]
        if len(left) == len(step) or any(row.order or row.detail for row in left):
            yield from left


def how_to_answer(scene: Scene, offered: Sequence[Offer]) -> str:
    examples = [one for one in offered if one.orders]
    example = max(examples, key=lambda one: (bool(one.track), one.orders != ["pass"]), default=None)
    if not example:
        return ""
    how = say("Tap a move and send the mail that opens, or reply in words, such as “{move}”.", move=example.words)
    return together([how, "" if scene.settings.url else say("To try moves on the map, reply “send the page”.")])


def later(scene: Scene, seat: str, plan: Mapping[str, Any]) -> list[str]:
    turns = likely.later(scene.state, seat, plan, scene.search)
    lead = plural(
        "Later in this round you operate {operators}. To save a mail, add a line to your reply.",
        "Later in this round you operate {operators}. To save a mail, add a line for each to your reply.",
        len(turns),
        operators=listed(turns, "and"),
    )
    lines = (_line(name, one) for name, one in turns.items() if one)
    return [together([lead, say("As things stand, you could write:")]), *lines] if turns else []


def _line(operator: str, offer: Offer) -> str:
    move = say("{heading}: {text}", heading=operator, text=offer.words)
    return say("“{move}” ({note})", move=move, note=with_warnings(offer.note, offer.warnings))


def _close_up(scene: Scene, offered: Sequence[Offer]) -> Picture | None:
    if not (scene.state.waiting and scene.state.waiting.kind in ("operate", "home")):
        return None
    name = scene.state.waiting.company or ""
    svg = pictures.close_up(scene, name, [lay["hex"] for one in offered for lay in _lays(one.orders)])
    alt = say("The map around {operator}, with its best routes", operator=name)
    return Picture("close-up", svg, _CLOSE_UP_WIDTH, alt)
