"""What is wrong with a position that was set by hand, taken as a whole. A save is held only to `soundness`."""

from collections.abc import Iterator

from engine import layout, shares, soundness, tokens
from engine.board import hex_name
from engine.refusal import Illegal
from engine.state import UNCHOSEN, Company, State
from engine.tables import COMPANIES, INVESTORS, PERMITS
from engine.words import listed


def in_position(state: State) -> Iterator[Illegal]:
    for check in (soundness.misplaced, _directors, _tokens, _homes, _one_each, _opening, _play):
        yield from check(state)


def has_p5s_permit(company: Company) -> bool:
    choices = PERMITS[10 * company.certificate]
    return company.permits not in choices and company.permits in (first + "D" for first in choices)


def _directors(state: State) -> Iterator[Illegal]:
    for name, company in state.companies.items():
        if (other := shares.director_after(state, name, company.director, 0)) != company.director:
            text = f"{company.director} cannot direct {name}, since {other} holds more of it."
            yield Illegal(text, "companies", name, "director")


def _tokens(state: State) -> Iterator[Illegal]:
    # A merger may leave a token on the investor's home before that has a tile.
    left_by_investors = {charter.home for name, charter in INVESTORS.items() if name not in state.investors}
    for name, company in state.companies.items():
        for hex_id, _ in company.tokens[1:]:
            if not layout.tile_at(state, hex_id) and hex_id not in left_by_investors:
                text = f"{name} cannot have a token on {hex_name(hex_id)}, which has no tile."
                yield Illegal(text, "companies", name, "tokens")
        if company.tokens and COMPANIES[name].side and company.tokens[0] != (home := tokens.home_city(state, name)):
            yield Illegal(f"{name}'s home token is in {layout.city_name(state, home)}.", "companies", name, "tokens")


def _homes(state: State) -> Iterator[Illegal]:
    """The spaces that are kept for home tokens."""
    taken = layout.occupied(state)
    for name in tokens.unopened_homes(state):
        hex_id, city = tokens.home_city(state, name)
        tile = layout.tile_at(state, hex_id)
        for index, stop in enumerate(tile.stops if tile else ()):
            if city in (index, UNCHOSEN) and taken[hex_id, index] >= max(stop.spaces, 1):
                text = f"A space in {layout.city_name(state, (hex_id, index))} is kept for {name}'s home token."
                others = [other for other, company in state.companies.items() if (hex_id, index) in company.tokens]
                yield Illegal(text, *(("companies", others[-1], "tokens") if others else ("tiles", hex_id)))


def _one_each(state: State) -> Iterator[Illegal]:
    if len(names := [name for name, company in state.companies.items() if has_p5s_permit(company)]) > 1:
        text = f"P5 gives one D permit in a game, and this gives one to {listed(names, 'and')}."
        yield Illegal(text, "companies", names[-1], "permits")
    for player in state.seats:
        if len(names := [name for name, investor in state.investors.items() if investor.owner == player]) > 1:
            text = f"A player has one investor, and this gives {player} {listed(names, 'and')}."
            yield Illegal(text, "investors", names[-1], "owner")


def _opening(state: State) -> Iterator[Illegal]:
    if (auction := state.auction) and auction.leader and state.players[auction.leader].cash < auction.high_bid:
        text = f"{auction.leader} has bid ¥{auction.high_bid} for {auction.lot}, so cannot have less."
        yield Illegal(text, "players", auction.leader, "cash")
    if state.stage not in ("auction", "draft"):
        return
    bcr, owners = state.companies.get("BCR"), [investor.owner for investor in state.investors.values()]
    if bcr and bcr.director not in owners and shares.in_bank(state, "BCR") == 0:
        yield Illegal("One share of the BCR is kept for its director's investor.", "players")
    if set(owners) != set(state.seats[: len(owners)]):
        yield Illegal("Investors do not change hands before every player has one.", "investors")


def _play(state: State) -> Iterator[Illegal]:
    """Whether the game can go on, and come to its end."""
    floated, turn = [name for name, company in state.companies.items() if company.floated], state.operating
    roles = {state.marker: ("marker", "has the train marker")}
    if turn:
        roles |= {turn.merging_into: ("turn_of", "is merging"), turn.operator: ("turn_of", "is in its turn")}
    for name, (key, role) in roles.items():
        if name in state.companies and name not in floated:
            yield Illegal(f"{name} {role}, so it must have floated.", key)
    if state.stage == "play" and not floated and not (state.investors and state.phase < "B3"):
        yield Illegal("Nobody could operate: no company has floated, and no investor is at work.", "companies")
    if state.last_round is None or state.stage == "finished":
        return
    if not state.marker:
        yield Illegal("The last 8-train has gone, so the game ends with the company that has the `marker`.", "marker")
        return
    is_last = state.operating_rounds == state.last_round
    if turn and is_last and state.place_in_order(turn.operator) > state.place_in_order(state.marker):
        text = f"The last round ends with {state.marker}, which operates before {turn.operator}."
        yield Illegal(text, "rounds_left")
