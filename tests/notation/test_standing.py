"""Each way of typing standing orders gives the same data."""

import pytest

from tests.notation.samples import LAY, read, sell

STANDING = """\
player: Ann
standing:
  bid: {P4: 90, P6: 200, others: pass}    # bid the minimum
  investor: [A4, A7]
  stock: [{buy: JHA, until: 60}, pass]
  operate:
    JHA: [{run: best}, {dividend: pay}]
  next:
    SCR:
      - [{lay: {hex: N14, tile: 9, exits: [W, E]}}, {buy_train: 3}]
      - [{dividend: withhold}]
  always: false
"""
SPELT_OUT = """\
Player: ann
Standing:
  Bid:
    p4: ¥90
    P 6: 200
    Others: Pass
  Investor: German, French
  Stock:
    - buy Jingha until 60%
    - Pass
  Operate:
    jha:
      - run best
      - payout
  Next:
    scr:
      - - lay: N14 9 W E
        - buy train 3
      - - hold
  Always: no
"""
TWO_STEPS, ONE_LINE = "- lay: N14 9 W E\n        - buy train 3", "[lay: N14 9 W E, buy train 3]"


@pytest.mark.parametrize(
    "text",
    [
        *(STANDING, SPELT_OUT),
        *("\n".join(map(str.strip, text.splitlines())) for text in (STANDING, SPELT_OUT.replace(TWO_STEPS, ONE_LINE))),
        SPELT_OUT.replace("Jingha until 60%", "JHA\n      until: 60").replace("buy JHA", "buy: JHA"),
        STANDING.replace("{P4: 90, P6: 200, others: pass}", "P4 90, P6 200, others pass"),
        STANDING.replace("  investor", " investor").replace("  stock", "     stock"),
    ],
)
def test_standing_orders(text):
    alternatives = [[{"lay": {"hex": "N14", "tile": "9", "exits": ["W", "E"]}}, {"buy_train": "3"}]]
    standing = {
        "bid": {"P4": 90, "P6": 200, "others": "pass"},
        "investor": ["A4", "A7"],
        "stock": [{"buy": "JHA", "until": 60}, "pass"],
        "operate": {"JHA": [{"run": "best"}, {"dividend": "pay"}]},
        "next": {"SCR": [*alternatives, [{"dividend": "withhold"}]]},
        "always": False,
    }
    assert read(text) == {"player": "Ann", "standing": standing}
    assert read(text + "\norders:\n- bid: 45") == {"player": "Ann", "standing": standing, "orders": [{"bid": 45}]}


@pytest.mark.parametrize(
    ("text", "standing"),
    [
        ("null", None),
        ("cancel", None),
        ("\n  operate:\n    SCR:\n      - sell:\n          company: JHA", {"operate": {"SCR": [sell(1)]}}),
        ("bid: pass", {"bid": {"others": "pass"}}),
        ("stock: pass", {"stock": ["pass"]}),
        (
            "{stock: null, operate: {JHA: ~}, investor: A4}",
            {"stock": None, "operate": {"JHA": None}, "investor": ["A4"]},
        ),
        ("\n  next:\n    A4:\n      - lay: F10 57 1", {"next": {"A4": [[LAY]]}}),
    ],
)
def test_short_standing_orders(text, standing):
    assert read(f"player: Ann\nstanding: {text}") == {"player": "Ann", "standing": standing}
