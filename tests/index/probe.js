// Runs inside the page's own script, to try more drafts than clicks would have time for.

const onOffer = (views) => views.flatMap((view) => [...view.groups.values()].flat());
const terms = (order) =>
  orderText(order)
    .split(/[{}]|, /)
    .sort()
    .join();
const sameOrder = (one, other) => terms(one) === terms(other);

// Painting would take most of the time.
document.body.hidden = true;

window.probe = {
  firstOrders() {
    draft.change(new Map());
    const orders = onOffer(draft.views).map((offer) => orderText(offer.order));
    return problem() ? orders : [...orders, "pass"];
  },

  // The orders that it found no way to give.
  compose(orders) {
    draft.change(new Map());
    return orders.filter((order) => {
      const amount = order.bid ?? order.repay ?? order.buy_train?.price;
      const gives = (offer) => sameOrder(offer.range && amount ? offer.withAmount(amount).order : offer.order, order);
      const isFree = (offer) => !draft.orders.some(({ group }) => group === offer.group);
      const offer = onOffer(draft.views).filter(isFree).find(gives);
      if (offer) draft.choose(offer);
      if (offer?.range) draft.setAmount(offer, amount);
      return !offer || draft.orders.some(({ faulty }) => faulty);
    });
  },

  // Each text that could be copied during a walk of random choices, taken in any order.
  wander(seed, steps) {
    const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
    const any = (things) => things[below(things.length)];
    const texts = new Set();
    for (let step = 0; step < steps; step++) {
      const groups = draft.views.flatMap((view) => [...view.groups.values()]).filter((offers) => offers.length);
      const offer = any(any(groups));
      draft.toggle(offer);
      if (offer.range && draft.has(offer) && below(2)) {
        const { min, max, step } = offer.range;
        draft.setAmount(offer, min + step * below(Math.floor((max - min) / step) + 1));
      }
      if (!problem() && !byId("notices").textContent.includes("refused unless")) texts.add(byId("yaml").textContent);
    }
    return [...texts];
  },
};
