// The board after the draft's tiles: what lies where, and where the operator's track leads.

const hexName = (hex) => (facts.printed.hexes[hex][0] ? `${facts.printed.hexes[hex][0]} (${hex})` : hex);
const isFixed = (hex) => facts.printed.hexes[hex][1];
const neighbour = (hex, side) => facts.printed.hexes[hex][2][side];

// In place of a stop's index, for a token or home that may go to either city of its hex.
const UNDECIDED = -1;

function turnedTile(name, rotation) {
  const { stops, track } = facts.printed.tiles[name];
  const turn = (sides) => sides.map((side) => (side + rotation) % 6);
  return { stops: stops.map((stop) => ({ ...stop, exits: turn(stop.exits) })), track: track.map(turn) };
}

const strandsOf = (face) => [...face.stops.map((stop) => stop.exits), ...face.track].filter((sides) => sides.length);

// Such as "W–E, NW–SE".
function trackText(name, rotation) {
  const words = (sides) =>
    [...sides]
      .sort()
      .map((side) => facts.printed.sides[side])
      .join("–");
  return strandsOf(turnedTile(name, rotation)).map(words).join(", ");
}

function placeOf(city) {
  const [hex, number = 1] = city.split(".");
  return { hex, stop: number - 1 };
}

class Board {
  constructor(orders) {
    const laid = Object.entries(facts.board.laid).map(([hex, tile]) => [hex, turnedTile(...tile)]);
    this.faces = { ...facts.printed.faces, ...Object.fromEntries(laid) };
    this.spots = { ...facts.board.spots };
    this.tokens = facts.board.tokens.map((token) => ({ ...token }));
    this.kept = facts.board.kept.map((home) => ({ ...home }));
    for (const lay of ofKind(orders, "lay")) this.lay(valueOf(lay));
    for (const home of ofKind(orders, "home")) Object.assign(this.homeless(), placeOf(valueOf(home)));
  }

  lay({ hex, tile, rotation }) {
    this.faces[hex] = turnedTile(tile, rotation);
    this.spots[hex] = facts.marks[tile][rotation].map(([, x, y]) => [x, y]);
    const moved = facts.building.first[hex]?.stops[`${tile}/${rotation}`];
    for (const piece of [...this.tokens, ...this.kept]) {
      if (moved && piece.hex === hex && piece.stop !== UNDECIDED) piece.stop = moved[piece.stop];
    }
  }

  // A token under which a tile has just been laid, and whose director must now choose a city.
  homeless = () => this.tokens.find((token) => token.stop === UNDECIDED && this.faces[token.hex]);

  own = () => this.tokens.filter((token) => token.name === facts.turn.operator);
  tokensIn = (hex, stop) => this.tokens.filter((token) => token.hex === hex && token.stop === stop);
  keptIn = (hex, stop) => this.kept.filter((home) => home.hex === hex && [stop, UNDECIDED].includes(home.stop));
  cityName = (hex, stop) => (this.faces[hex].stops.length > 1 ? `${hex}.${stop + 1}` : hex);

  // Where a city's spaces lie, from the middle of its hex.
  spaces(hex, stop) {
    const [x, y] = this.spots[hex][stop];
    return this.faces[hex].stops[stop].spaces.map(([right, down]) => [x + right, y + down]);
  }

  freeSpaces = (hex, stop) =>
    this.spaces(hex, stop).slice(this.tokensIn(hex, stop).length + this.keptIn(hex, stop).length);

  // Each "hex/side" by which track from the operator's tokens enters a hex. A way that would have to double back
  // over its own track is not told from the others; the referee refuses it.
  entries() {
    const entered = new Set();
    const leave = (hex, side) => {
      const [next, entry] = [neighbour(hex, side), (side + 3) % 6];
      if (!next || entered.has(`${next}/${entry}`)) return;
      entered.add(`${next}/${entry}`);
      for (const exit of this.onward(next, entry)) leave(next, exit);
    };
    for (const { hex, stop } of this.own())
      for (const side of this.faces[hex]?.stops[stop]?.exits ?? []) leave(hex, side);
    return entered;
  }

  onward(hex, entry) {
    const { stops = [], track = [] } = this.faces[hex] ?? {};
    const isFull = (stop, index) => stop.spaces.length && this.tokensIn(hex, index).length >= stop.spaces.length;
    const passable = stops.filter((stop, index) => !isFixed(hex) && !isFull(stop, index));
    const strands = [...passable.map((stop) => stop.exits), ...track];
    return strands
      .filter((sides) => sides.includes(entry))
      .flat()
      .filter((side) => side !== entry);
  }

  // The cities that track leads to and that have a free space, in hexes where the operator has no token.
  tokenSites() {
    const entered = this.entries();
    const hexes = Object.keys(this.spots).filter((hex) => !this.own().some((token) => token.hex === hex));
    return hexes.flatMap((hex) =>
      this.faces[hex].stops.flatMap(({ exits }, stop) => {
        const reached = exits.some((side) => entered.has(`${hex}/${side}`));
        return reached && this.freeSpaces(hex, stop).length ? [this.cityName(hex, stop)] : [];
      }),
    );
  }
}
