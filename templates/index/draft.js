// The orders chosen so far.
//
// A turn is a list of steps. `step.offers(before)` gives what may follow the orders `before`. An offer has an `order`,
// a `cost`, and a `group` in which only one can be chosen. One with a `range` also has `withAmount(amount)`.
// After every change the picks are played through again, and any that is no longer on offer drops out.

const facts = JSON.parse(byId("facts").textContent);

const kindOf = ({ order }) => (typeof order === "string" ? order : Object.keys(order)[0]);
const valueOf = (offer) => offer.order[kindOf(offer)];
const ofKind = (offers, ...kinds) => offers.filter((offer) => kinds.includes(kindOf(offer)));
const total = (offers, key = "cost") => offers.reduce((sum, offer) => sum + (offer[key] ?? 0), 0);
const listed = (...kinds) => kinds.flatMap((kind) => facts.listed[kind] ?? []);
const yuan = (amount) => (amount < 0 ? `−¥${-amount}` : `¥${amount}`);
const distinct = (values) => [...new Set(values)];

function inRange(amount, { min, max, step }) {
  return amount >= min && amount <= max && (amount - min) % step === 0;
}

// `picks` maps a group to the `id` and `amount` chosen in it.
function playThrough(steps, picks) {
  const orders = [];
  const views = steps.map((step) => playStep(step, picks, orders));
  return { orders, views };
}

// Adds the step's picks to `orders`. Its `groups` hold the offers of each, as they stood when it was chosen.
function playStep(step, picks, orders) {
  const view = { step, before: [...orders], groups: new Map(), taken: new Map() };
  for (;;) {
    const open = openOffers(step, orders, view.taken);
    for (const group of distinct([...view.groups.keys(), ...open.map((offer) => offer.group)])) {
      if (!view.taken.has(group))
        view.groups.set(
          group,
          open.filter((offer) => offer.group === group),
        );
    }
    const chosen = ([group, { id }]) => open.find((offer) => offer.group === group && offer.id === id);
    const offer = [...picks].map(chosen).find(Boolean);
    if (!offer) return view;
    view.taken.set(offer.group, settled(offer, picks.get(offer.group).amount));
    orders.push(view.taken.get(offer.group));
  }
}

function openOffers(step, before, taken) {
  return (before.some((order) => order.interrupts) ? [] : step.offers(before))
    .map((offer) => ({ group: step.title, id: JSON.stringify(offer.order), ...offer }))
    .filter((offer) => !taken.has(offer.group));
}

// An amount out of range is never mended in silence: it is `faulty`, and holds up the copying.
function settled(offer, amount) {
  if (!offer.range) return offer;
  const faulty = !inRange(amount, offer.range);
  return { ...offer, ...offer.withAmount(faulty ? offer.range.min : amount), amount, faulty };
}

class Draft {
  picks = new Map();
  past = [];
  dropped = [];
  typing = null;

  constructor(steps, onChange) {
    Object.assign(this, { steps, onChange }, playThrough(steps, this.picks));
  }

  has = (offer) => this.picks.get(offer.group)?.id === offer.id;

  choose(offer) {
    const amount = offer.range && (offer.range.first ?? offer.range.min);
    this.change(new Map(this.picks).set(offer.group, { id: offer.id, amount }), offer.group);
  }

  remove(group) {
    this.change(new Map([...this.picks].filter(([other]) => other !== group)), group);
  }

  toggle(offer) {
    if (this.has(offer)) this.remove(offer.group);
    else this.choose(offer);
  }

  // However many digits are typed, one step takes them back.
  setAmount(offer, amount) {
    if (this.typing !== offer.group) this.past.push(this.picks);
    this.show(new Map(this.picks).set(offer.group, { id: offer.id, amount }), offer.group, offer.group);
  }

  change(picks, group) {
    this.past.push(this.picks);
    this.show(picks, group);
  }

  undo() {
    this.show(this.past.pop());
  }

  show(picks, changed, typing = null) {
    const before = this.orders;
    Object.assign(this, playThrough(this.steps, picks), { typing });
    const stands = (group) => this.orders.some((order) => order.group === group);
    this.dropped = before.filter(({ group }) => picks.has(group) && group !== changed && !stands(group));
    // A half-typed amount must not cost the player the orders that follow it.
    this.picks = typing ? picks : new Map([...picks].filter(([group]) => stands(group)));
    this.onChange();
  }
}
