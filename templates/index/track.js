// Laying tiles and placing a token.

const [FIRST_TILE, SECOND_TILE] = ["first tile", "second tile"];

// The hex whose tiles are on show.
let chosenHex = null;

function layOffers(lays, group) {
  return Object.entries(lays).flatMap(([hex, { cost, upgrade, tiles }]) =>
    Object.entries(tiles).flatMap(([tile, rotations]) =>
      rotations.map((rotation) => ({ order: { lay: { hex, tile, rotation } }, cost, upgrade, group })),
    ),
  );
}

function secondLays(before, first) {
  const board = new Board(before);
  const entered = board.entries();
  const fits = (offer) => {
    const { hex, tile, rotation } = valueOf(offer);
    const left = facts.building.left[tile] - (tile === valueOf(first).tile);
    const joins = strandsOf(turnedTile(tile, rotation))
      .flat()
      .some((side) => entered.has(`${hex}/${side}`));
    const isHome = board.own().some((token) => token.hex === hex);
    return !board.faces[hex] && left > 0 && (joins || isHome) && total(before) + offer.cost <= facts.turn.treasury;
  };
  return layOffers(facts.building.second, SECOND_TILE).filter(fits);
}

// A tile laid under a token that has two cities to choose from raises a question, which only its director can answer.
function withHomeQuestion(offer) {
  const token = facts.board.tokens.find(({ hex, stop }) => hex === valueOf(offer).hex && stop === UNDECIDED);
  const director = token && facts.turn.directors[token.name];
  const warning = director && `${director} must then choose ${token.name}'s city. Your turn goes on after that.`;
  return { ...offer, interrupts: Boolean(director), warning };
}

function homeOffers(board, { name, hex }) {
  return board.faces[hex].stops.map((_, stop) => ({
    order: { home: board.cityName(hex, stop) },
    label: `City ${stop + 1}`,
    group: `home ${name}`,
    caption: `${name}'s home`,
  }));
}

const trackStep = {
  title: "Track",
  offers(before) {
    const [first] = ofKind(before, "lay");
    if (!first) {
      const permitted = !facts.building.needsPermit || ofKind(before, "d_permit").map(valueOf).includes(facts.company);
      return permitted ? layOffers(facts.building.first, FIRST_TILE).map(withHomeQuestion) : [];
    }
    const board = new Board(before);
    if (board.homeless()) return homeOffers(board, board.homeless());
    return first.upgrade ? [] : secondLays(before, first).map(withHomeQuestion);
  },
  hint({ groups, taken }) {
    if (!facts.turn.mayBuild) return "";
    if (!groups.size && facts.building.needsPermit) return `${facts.building.barred} P5 can give it, below.`;
    if (!groups.size) return facts.building.barred || "No tile can be laid.";
    if (!taken.size) return "Click a hex ringed in blue, or choose it here.";
    return groups.get(SECOND_TILE)?.length && !taken.has(SECOND_TILE) ? "You may lay a second yellow tile." : "";
  },
  rows(draft, view) {
    const sites = buildingSites(view);
    const homes = [...view.groups.keys()].filter((group) => group.startsWith("home"));
    return [
      sites.has(chosenHex) && tilePicker(draft, sites.get(chosenHex), view),
      ...homes.flatMap((group) => groupRows(draft, view, group)),
      sites.size && hexRow(draft, sites),
    ];
  },
};

// By hex: the `offers` that a click there chooses among, and the tile `laid` there. Once a first tile is down, a hex
// that can take a second does; any other stands for a change of mind about the first.
function buildingSites({ groups, taken }) {
  const sites = new Map();
  for (const group of [FIRST_TILE, SECOND_TILE]) {
    for (const offer of groups.get(group) ?? []) {
      const { hex } = valueOf(offer);
      const laid = taken.has(group) && valueOf(taken.get(group)).hex === hex ? taken.get(group) : null;
      const opened = !facts.building.first[hex];
      if (sites.get(hex)?.group !== group) sites.set(hex, { hex, group, laid, opened, offers: [] });
      sites.get(hex).offers.push(offer);
    }
  }
  return sites;
}

// The same tile at its next rotation clockwise, or with -1 at the one before.
function turnTile(draft, { offers, laid }, by = 1) {
  const turns = offers.filter((offer) => valueOf(offer).tile === valueOf(laid).tile);
  if (turns.length > 1) draft.choose(turns.at((turns.findIndex(draft.has) + by) % turns.length));
}

function tilePicker(draft, site, { taken }) {
  const { hex, offers, laid, group } = site;
  const replaced = !laid && taken.has(group) ? `, in place of your tile on ${valueOf(taken.get(group)).hex}` : "";
  const tiles = distinct(offers.map((offer) => valueOf(offer).tile)).map((tile) => {
    const pressed = Boolean(laid) && valueOf(laid).tile === tile;
    const shown = pressed ? laid : offers.find((offer) => valueOf(offer).tile === tile);
    const picture = make("svg", { viewBox: "-54 -62 108 124", "aria-hidden": true }, tileFace(valueOf(shown)));
    const press = () => (pressed ? turnTile(draft, site) : draft.choose(shown));
    const node = button(`Tile ${tile}`, pressed, press, [picture, tile]);
    node.className = "tile";
    return node;
  });
  const cost = offers[0].cost ? yuan(offers[0].cost) : "free";
  return make(
    "div",
    { class: "picker" },
    make("p", {}, make("b", {}, hexName(hex)), `, ${cost}${replaced}`),
    row("", tiles),
    laid && turningRows(draft, site),
  );
}

function turningRows(draft, site) {
  const { tile, rotation } = valueOf(site.laid);
  const ways = site.offers.filter((offer) => valueOf(offer).tile === tile).length;
  const turning = [
    button("Turn anticlockwise", undefined, () => turnTile(draft, site, -1), "↺"),
    button("Turn clockwise", undefined, () => turnTile(draft, site), "↻ Turn"),
  ];
  const advice = ways > 1 ? "A click on the hex turns it too." : "It fits no other way.";
  return [
    row("", [
      ...(ways > 1 ? turning : []),
      button("Remove the tile", undefined, () => draft.remove(site.group), "Remove"),
    ]),
    make("p", { class: "hint" }, `Rotation ${rotation}: ${trackText(tile, rotation)}. ${advice}`),
  ];
}

function hexRow(draft, sites) {
  const buttons = [...sites.values()].map(({ hex, laid, opened }) => {
    const press = () => {
      chooseHex(draft, hex);
      byId("steps").querySelector(".tile").focus({ preventScroll: true });
      centreOn(hex);
    };
    const node = button(`Build on ${hexName(hex)}`, hex === chosenHex, press, laid ? `${hex} ✓` : hex);
    node.classList.toggle("opened", opened);
    return node;
  });
  return make(
    "div",
    { class: "row hexes", role: "group", "aria-label": "Hexes to build on" },
    make("div", {}, buttons),
  );
}

function chooseHex(draft, hex) {
  chosenHex = hex;
  draft.onChange();
  byId("steps").querySelector(".picker").scrollIntoView({ block: "nearest" });
}

const tokenStep = {
  title: "Token",
  offers(before) {
    const cost = facts.turn.tokenCost;
    if (!ofKind(before, "lay").length) return listed("token");
    if (!cost || total(before) + cost > facts.turn.treasury) return [];
    return new Board(before).tokenSites().map((city) => ({
      order: { token: city },
      cost,
      label: city,
      note: facts.printed.hexes[placeOf(city).hex][0],
    }));
  },
  hint({ before, groups }) {
    const cost = facts.turn.tokenCost;
    if (groups.size) return `One, for ${yuan(cost)}.`;
    if (!cost || before.some((order) => order.interrupts)) return "";
    return total(before) + cost > facts.turn.treasury
      ? `The treasury lacks its ${yuan(cost)}.`
      : "No free city is in reach yet.";
  },
};
