// The draft on the map: hexes that can be built on, tiles laid, and the token.

const TOKEN_RADIUS = 13;

const overlay = make("g", { class: "overlay" });
mapSvg.append(overlay);

function tileFace({ tile, rotation }) {
  const marks = facts.marks[tile][rotation].map(([id, x, y]) => make("use", { href: `#${id}`, x, y }));
  return [make("use", { href: `#tile-${tile}`, transform: `rotate(${60 * rotation})` }), ...marks];
}

const onHex = (hex, ...parts) => make("g", { transform: hexElement(hex).getAttribute("transform") }, ...parts);

// The map has drawn every token and home already, numbered if it could go to either of two cities.
function piece(name, [x, y]) {
  return make("use", { href: `#${[`m-${name}`, `m-${name}1`].find(byId)}`, x, y });
}

function laidTile(board, lay) {
  const { hex } = lay;
  const pieces = board.faces[hex].stops.flatMap((_, stop) => {
    const tokens = [...board.tokensIn(hex, stop), ...board.tokensIn(hex, UNDECIDED)].map((token) => token.name);
    const names = [...tokens, ...board.keptIn(hex, stop).map((home) => `${home.name}-home`)];
    return names.map((name, place) => piece(name, board.spaces(hex, stop)[place]));
  });
  return onHex(hex, tileFace(lay), pieces);
}

function hexRing({ hex, laid, opened }) {
  const looks = [opened && !laid ? "opened" : "", hex === chosenHex ? "chosen" : ""];
  const size = hex === chosenHex ? 1 : 0.95;
  return onHex(
    hex,
    make("use", { href: "#hex-outline", class: `ring ${looks.join(" ")}`, transform: `scale(${size})` }),
  );
}

function tokenSite(board, offer, placed) {
  const { hex, stop } = placeOf(valueOf(offer));
  const [[x, y]] = board.freeSpaces(hex, stop);
  const ring = make("circle", { cx: x, cy: y, r: TOKEN_RADIUS + 2, class: placed ? "ring" : "ring opened" });
  return onHex(hex, placed && piece(facts.turn.operator, [x, y]), ring);
}

function mapChoices(draft) {
  const viewOf = (step) => draft.views.find((view) => view.step === step);
  return { sites: buildingSites(viewOf(trackStep)), tokens: viewOf(tokenStep)?.groups.get(tokenStep.title) ?? [] };
}

function drawDraft(draft) {
  const board = new Board(draft.orders);
  const { sites, tokens } = mapChoices(draft);
  const chosenLast = [...sites.values()].sort((one, other) => (one.hex === chosenHex) - (other.hex === chosenHex));
  overlay.replaceChildren(
    ...ofKind(draft.orders, "lay").map((lay) => laidTile(board, valueOf(lay))),
    ...chosenLast.map(hexRing),
    ...tokens.map((offer) => tokenSite(board, offer, draft.has(offer))),
  );
  const live = new Set([...sites.keys(), ...tokens.map((offer) => placeOf(valueOf(offer)).hex)]);
  for (const node of mapSvg.querySelectorAll("[data-hex]")) node.classList.toggle("live", live.has(node.dataset.hex));
}

// Building comes first. On a hex with no tile to offer, a click places the token or takes it back.
function clickHex(draft, hex) {
  const { sites, tokens } = mapChoices(draft);
  const cities = tokens.filter((offer) => placeOf(valueOf(offer)).hex === hex);
  if (sites.get(hex)?.laid && hex === chosenHex) turnTile(draft, sites.get(hex));
  else if (sites.has(hex)) chooseHex(draft, hex);
  else if (cities.length) draft.toggle(cities[cities.findIndex(draft.has) + 1] ?? cities.at(-1));
}

function openMap(draft) {
  mapSvg.onclick = (event) => {
    const hex = event.target.closest("[data-hex]")?.dataset.hex;
    if (hex) clickHex(draft, hex);
  };
  zoomIn(new Board([]).own()[0].hex);
}
