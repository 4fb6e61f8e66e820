"""Players who use only what the page shows: one at the controller, and one in a browser."""

import json
import re
from functools import cached_property

import lxml.html

from engine import split
from pbem import languages, menu
from pbem.page.controller import Controller
from pbem.page.page import record_of
from tests.page.games import track

_OVERFLOW = """(width) => [...document.querySelectorAll("html, header *, main :is(table, td.n, button, p)")]
    .filter((one) => !one.closest(".rounds"))  // a column for each company: it scrolls in a box of its own
    .filter((one) => one.getBoundingClientRect().right > width + 1 || one.scrollWidth > one.clientWidth + 1)
    .map((one) => `${one.tagName} ${one.textContent.slice(0, 40)}`)"""

SHOWN = "[...document.querySelectorAll('header, #status, #toast, main')].map((part) => part.outerHTML).join('')"


class Hand:
    """A subclass has `html`, `press(name)` and `type(name, amount)`."""

    def find(self, path):
        return self.html.xpath(path)

    def text(self, within="body"):
        """Of the part with that id, or of the elements with that class."""
        path = f"//{within}|//*[@id='{within}' or contains(concat(' ', @class, ' '), ' {within} ')]"
        return " ".join(" ".join(word for one in self.find(path) for word in one.itertext()).split())

    @property
    def names(self):
        return self.find("//*[not(self::details)]/@data-name")

    @property
    def orders(self):
        return [name.removeprefix("take back: ") for name in self.names if name.startswith("take back: ")]

    @property
    def told(self):
        """The lines under "What will happen"."""
        return [line.text_content() for line in self.find("//section[contains(@class, 'result')]/div")]

    @property
    def copied(self):
        return self.find("//@data-copy")[0]

    def enter(self, orders):
        for order in orders:
            kind, value = split(order)
            getattr(self, f"_{kind}", lambda _, order=order: self.press(menu.words(order)))(value)

    def _choose(self, name):
        if self.find(f'//*[@data-name="{name}"]/@aria-pressed') != ["true"]:
            self.press(name)

    def _pass(self, _):
        if "pass" in self.names:
            self._choose("pass")

    def _bid(self, amount):
        self.press(f"bid {amount}") if f"bid {amount}" in self.names else self.type("another bid", amount)

    def _found(self, terms):
        if terms["company"] != "BCR":
            self.press(f"found {terms['company']}")
        for term in ("price", "certificate", "permits", "slot"):
            if term in terms:
                self._choose(f"{term} {terms[term]}")

    def _sell(self, sale):
        """A second sale of one company joins the first."""
        sold = self.find(
            f"//*[@aria-pressed='true']/@data-name[starts-with(., 'sell') and contains(., '{sale['company']}')]"
        )
        self.press(menu.words({"sell": sale | {"shares": sale["shares"] + sum(int(one.split()[1]) for one in sold)}}))

    def _repay(self, amount):
        self.press("repay all") if amount == "all" else self.type("amount to repay", amount)

    def _lay(self, lay):
        self.press(f"map: build on {lay['hex']}")
        offered = (re.fullmatch(rf"lay tile (\w+) on {lay['hex']} rotation (\d)", name) for name in self.names)
        wanted = track(lay["tile"], lay["rotation"])
        self._choose(next(one[0] for one in offered if one and track(one[1], int(one[2])) == wanted))

    def _token(self, city):
        self.press(f"map: place a token on {city}")

    def _run(self, routes):
        if routes == "best" or "other routes" not in self.names:
            return
        self.press("other routes")
        if not routes:
            self.press("no routes")
        for route in routes:
            self.press(f"route {route['train']}")
            for place in route["route"]:
                self.press(f"map: through {place}")
            self.press("run this route")

    def _dividend(self, choice):
        if choice in self.names:
            self._choose(choice)

    def _buy_train(self, train):
        if isinstance(train, dict):
            self.type(f"price of {train['from']}'s {train['train']}-train", train["price"])
        else:
            self.press(menu.words({"buy_train": train}))

    def _rocket(self, company):
        self.press([name for name in self.names if name.startswith(f"use the Rocket for {company}")][-1])


class Direct(Hand):
    def __init__(self, scene, reader=None, **how):
        self.language, self.reader, self.screen = scene.settings.language, reader, {"place": None}
        with languages.spoken(self.language):
            self.controller = Controller(record_of(scene), **how)
        self.click({})

    def click(self, click):
        request = {"place": self.screen["place"], "click": click, "reader": self.reader}
        self.screen = json.loads(self.answer(json.dumps(request)))
        vars(self).pop("html", None)

    def answer(self, request):
        with languages.spoken(self.language):
            return json.dumps(self.controller.click(**json.loads(request)))

    @cached_property
    def html(self):
        parts = "".join(f'<div id="{key}">{part}</div>' for key, part in self.screen["parts"].items())
        return lxml.html.document_fromstring(f"<body>{parts}</body>")

    def _click_of(self, name):
        found = self.find(f'//*[@data-name="{name}"]/ancestor-or-self::*/@data-click')
        assert found, f"No {name!r} among {self.names}"
        return json.loads(found[0])

    def press(self, name):
        self.click(self._click_of(name))

    def type(self, name, amount):
        self.click(json.loads(json.dumps(self._click_of(name)).replace("null", json.dumps(amount))))


class Remote(Direct):
    """At the controller of a page in the browser. Its answers are not drawn, which would take most of the time."""

    _TAP = """const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...all) { window.thread = this; post.apply(this, all); };"""
    _ASK = """async (body) => {
        if (!window.thread) return (await fetch("click", { method: "POST", body })).text();
        const { port1, port2 } = new MessageChannel();
        thread.postMessage(body, [port2]);
        return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data.answer ?? data.error)));
    }"""

    def __init__(self, visitor, url, reader=None):
        visitor.page.add_init_script(self._TAP)
        self.page, self.reader, self.screen = visitor.open(url).page, reader, {"place": None}
        self.click({})

    def answer(self, request):
        return self.page.evaluate(self._ASK, request)


class Visitor(Hand):
    """`by` is mouse, touch or keyboard. Unless `hasty`, each change seems a second old, so no test has to wait."""

    def __init__(self, page, by="mouse", hasty=False):
        self.page, self.by = page, by
        if not hasty:
            page.add_init_script(
                "{ const now = performance.now.bind(performance); performance.now = () => now() - 1000; }"
            )

    def open(self, url):
        self.page.goto("about:blank")
        self.page.goto(url)
        return self.ready()

    def ready(self):
        self.page.wait_for_selector("body[data-ready]", state="attached")
        return self.settle()

    def settle(self):
        self.page.wait_for_selector("body[aria-busy=false]", state="attached")
        return self

    @property
    def html(self):
        return lxml.html.document_fromstring(self.page.evaluate(SHOWN))

    def slide_to(self, turn):
        self.page.fill("#slider", str(turn))
        self.settle()

    def overflow(self):
        """What is wider than the screen, or than its own box. The map scrolls, and a name may be cut short."""
        return self.page.evaluate(_OVERFLOW, self.page.viewport_size["width"])

    def named(self, name):
        return self.page.locator(f'[data-name="{name}"]').first

    def press(self, name):
        assert self.named(name).count(), f"No {name!r} among {self.names}"
        if self.by == "keyboard":
            self.tab_to(name)
            self.page.keyboard.press("Enter")
        elif self.by == "touch":
            self.named(name).tap()
        else:
            self.named(name).click()
        self.settle()

    def tab_to(self, name):
        for _ in range(500):
            if self.page.evaluate("() => document.activeElement.dataset.name") == name:
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {name!r}")

    def type(self, name, amount):
        if self.by == "keyboard":
            self.tab_to(name)
        self.named(name).fill(str(amount))
        self.page.keyboard.press("Enter")
        self.settle()
