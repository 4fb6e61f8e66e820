"""What a bid or a question is about, as a mail and the page put it."""

from engine import State, privates
from engine.board import hex_name
from engine.questions import MERGER
from engine.tables import INVESTORS, PRIVATES
from engine.words import listed, phrase, say
from pbem.menu.warning import in_a_row

_QUESTIONS = {
    "investor": phrase("An investor builds and runs a borrowed train until track joins it to your first company."),
    "home": phrase("Which city is {name}'s home?"),
    "discard": phrase("{name} is over the train limit. Which train does it discard?"),
    "rocket": phrase("Which company gets the Rocket's train?"),
    "merge_cash": phrase("{name} merges with {company}: where does its ¥{cash} go?"),
    "merge_token": phrase("{name} merges with {company}: what becomes of its token in {city}?"),
}


def at_stake(state: State) -> str:
    """Empty, if a turn is awaited."""
    assert state.waiting
    kind, name = state.waiting.kind, state.waiting.company or ""
    if kind == "bid" and state.auction:
        lot = PRIVATES[state.auction.lot]
        gives = in_a_row([say("Income ¥{amount}", amount=lot.income) if lot.income else "", say(lot.power)])
        return f"{say(lot.name)}. {gives}."
    if kind == "claim":
        claims = [(phase, amount) for phase, amount in privates.CLAIMS.items() if phase > state.phase]
        later = listed(say("¥{amount} in phase {phase}", amount=amount, phase=phase) for phase, amount in claims)
        return say("Take P0's payment, or pass and wait for {payments}.", payments=later)
    if kind in MERGER:
        cash, city = state.investors[name].cash, hex_name(INVESTORS[name].home)
        return say(_QUESTIONS[kind], name=name, company=state.current.merging_into, cash=cash, city=city)
    return say(_QUESTIONS.get(kind, ""), name=name)
