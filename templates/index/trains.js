// The rest of an operating turn: the Rocket, the run, the dividend and trains.

const ORDINALS = ["First", "Second", "Third", "Fourth", "Fifth"];

// The company after these orders. Income from new track is not known here, so `treasury` may turn out higher.
function stable(orders) {
  const { turn } = facts;
  const [dividend = "pay"] = ofKind(orders, "dividend").map(valueOf);
  const { treasury, cash, sales } = turn.dividends[dividend];
  const now = {
    treasury,
    cash,
    sales,
    trains: [...turn.trains],
    limit: turn.limit,
    others: turn.others,
    bank: [...turn.bank],
  };
  for (const order of orders) {
    if (kindOf(order) === "sell") now.cash -= order.cost;
    else now.treasury -= order.cost ?? 0;
    if (order.train) now.trains.push(order.train);
    if (order.fromBank) leaveBank(now);
    if (order.discarded) now.trains.splice(now.trains.indexOf(order.discarded), 1);
    if (now.treasury < 0) [now.cash, now.treasury] = [now.cash + now.treasury, 0];
  }
  now.needsTrain = now.trains.every((train) => train === facts.restored);
  now.sold = turn.sold || ofKind(orders, "sell").length > 0;
  now.mayEarnMore = dividend === "withhold" && now.trains.length > 0 && changesRun(orders);
  return now;
}

const changesRun = (orders) => orders.some((order) => order.runs || ["lay", "token"].includes(kindOf(order)));

function leaveBank(now) {
  const { limit, rusts, capital, others } = now.bank.shift();
  now.trains = now.trains.filter((train) => train !== rusts);
  Object.assign(now, { limit, treasury: now.treasury + capital, others: others ?? now.others });
}

function bankTrain({ train, note, interrupts, discardsFirst }) {
  const warning = note && `This ${train}-train ${note}.`;
  return { train, fromBank: true, interrupts, discardsFirst, warning };
}

function rocketOffers(next) {
  return listed("rocket").map((offer) => ({
    ...offer,
    ...bankTrain(next),
    label: "Use the Rocket",
    note: `a free ${next.train}-train`,
  }));
}

// What the company could buy if it had the money.
function trainsForSale(before, now) {
  const [next] = now.bank;
  const fromBank = next ? [{ order: { buy_train: next.train }, cost: next.price, ...bankTrain(next) }] : [];
  const others = now.others.flatMap(({ train, from, price, count }) => {
    const offer = { order: { buy_train: from ? { train, from, price } : train }, cost: price, train, from };
    const bought = before.filter((order) => order.train === train && order.from === from).length;
    return now.sold || bought >= count || (train === facts.restored && now.trains.includes(train)) ? [] : [offer];
  });
  return [...fromBank, ...others];
}

function described(offer, now) {
  const { train, from, cost } = offer;
  const unsure = cost > now.treasury && !(offer.fromBank && now.needsTrain);
  const doubt = `The ${train}-train is refused unless the new run earns ${yuan(cost - now.treasury)} more than the old.`;
  if (!from) {
    const warning = [offer.warning, unsure && doubt].filter(Boolean).join(" ");
    return { ...offer, label: `${train}-train`, note: `${yuan(cost)}, from the bank`, warning };
  }
  return {
    ...offer,
    label: `${train}-train`,
    note: `from ${from}`,
    range: { min: 1, max: Math.max(1, now.treasury), step: 1, name: "Price" },
    withAmount: (price) => ({ order: { buy_train: { train, from, price } }, cost: price }),
  };
}

const trainStep = {
  title: "Trains",
  offers(before) {
    const now = stable(before);
    if (now.trains.length >= now.limit) return [];
    const isListed = (offer) => listed("buy_train").some(({ order }) => orderText(order) === orderText(offer.order));
    const affordable = (offer) =>
      offer.cost <= now.treasury || (offer.fromBank && now.needsTrain) || (now.mayEarnMore && !offer.from);
    const offers = trainsForSale(before, now).filter(before.length ? affordable : isListed);
    // After the run, the Rocket may be kept for a later and better train.
    const hasRun = ofKind(before, "run", "dividend", "buy_train").length && !ofKind(before, "rocket").length;
    const rockets = hasRun && now.bank.length ? rocketOffers(now.bank[0]) : [];
    const place = before.filter((order) => order.train && !order.runs).length;
    const slot = { group: `train ${place}`, caption: place ? ORDINALS[place] : "" };
    return [...offers.map((offer) => described(offer, now)), ...rockets].map((offer) => ({ ...offer, ...slot }));
  },
  hint({ before, groups }) {
    const { needsTrain, treasury, bank, trains, limit } = stable(before);
    if (before.some((order) => order.interrupts)) return "";
    if (needsTrain) return `${facts.company} needs a train. What its treasury lacks for the bank's, you pay or borrow.`;
    if (groups.size) return "";
    if (trains.length >= limit) return `${facts.company} is at the limit of ${limit}.`;
    return `The bank's ${bank[0].train}-train costs ${yuan(bank[0].price)}, and the treasury has ${yuan(treasury)}.`;
  },
};

const discardStep = {
  title: "Discard a train",
  offers(before) {
    const { trains, limit } = stable(before);
    const types = distinct(trains);
    const isAsked = before.at(-1)?.discardsFirst && trains.length > limit && types.length > 1;
    return isAsked
      ? types.map((train) => ({ order: { discard: train }, label: `${train}-train`, discarded: train }))
      : [];
  },
  hint: ({ groups }) => groups.size && `The new phase puts ${facts.company} over the limit. Choose now, or be asked.`,
};

const shortfall = ({ needsTrain, bank, treasury, cash }) => (needsTrain ? bank[0].price - treasury - cash : 0);

const emergencyStep = {
  title: "Sell shares to pay for a train",
  offers(before) {
    if (!before.length) return listed("sell").map(asSale);
    const now = stable(before);
    const needed = (offer) => (-offer.cost / valueOf(offer).shares) * (valueOf(offer).shares - 1) < shortfall(now);
    return now.sales.filter(needed).map(asSale);
  },
  hint: ({ before, groups }) =>
    groups.size && `${yuan(shortfall(stable(before)))} is missing. The bank lends what sales do not bring.`,
};

const rocketStep = {
  title: "The Rocket",
  hint: ({ groups }) =>
    groups.size && "Once in the game." + (listed("run").length ? " Taken now, its train runs this turn." : ""),
  offers: () => rocketOffers(facts.turn.bank[0]).map((offer) => ({ ...offer, runs: true })),
};

const runStep = {
  title: "Run",
  offers: () => listed("run"),
  hint({ before, groups }) {
    const { revenue, bonus, trains } = facts.turn;
    if (!groups.size) return "";
    if (!trains.length && !ofKind(before, "rocket").length) return `${facts.company} has no train to run.`;
    const earned = `${yuan(revenue)}${bonus ? `, and a share bonus of ${yuan(bonus)}` : ""}`;
    return `The best run is the default. ${changesRun(before) ? "Before your changes it" : "It"} earns ${earned}.`;
  },
};

const dividendStep = {
  title: "Dividend",
  offers: () => listed("dividend"),
  hint: ({ groups }) => groups.size && "Paid out unless you withhold it.",
};

function operatingPurse(orders) {
  const { operator, treasury, trains, dividends } = facts.turn;
  const now = dividends ? stable(orders) : { treasury: treasury - total(orders), trains, cash: facts.cash };
  const own = dividends && stable([]).needsTrain ? [["Your cash", yuan(Math.max(0, now.cash))]] : [];
  const owned = now.trains.map((train) => make("span", { class: "train" }, train));
  return [[badged(operator), yuan(now.treasury)], ["Trains", owned.length ? owned : "none"], ...own];
}

function operatingProblem(orders) {
  const homeless = new Board(orders).homeless();
  if (orders.some((order) => order.interrupts)) return "";
  if (homeless) return `Choose ${homeless.name}'s home city.`;
  const now = facts.turn.dividends && stable(orders);
  const mayWait = now && !now.sold && removesTrains(orders);
  return now?.needsTrain && !mayWait && `${facts.company} must end its turn with a train.`;
}

const removesTrains = (orders) => facts.turn.removes && !ofKind(orders, "buy_train").some((order) => order.fromBank);

function operatingWarnings(orders) {
  const [ending] = listed("pass");
  if (orders.some((order) => order.interrupts && !order.train)) return [];
  const atEnd = ending?.note && !facts.turn.removes && `As this turn ends: ${ending.note}.`;
  if (!facts.turn.dividends) return [atEnd];
  const now = stable(orders);
  const paid = stable(orders.filter((order) => !["buy_train", "discard"].includes(kindOf(order)))).cash - now.cash;
  const removal = ending && !ofKind(orders, "rocket").length ? ending.note : "removes the trains on sale";
  return [
    paid > 0 && `You pay ${yuan(paid)} of the train yourself.`,
    now.cash < 0 && `You borrow ${yuan(-now.cash)} of that, and will owe half as much again.`,
    removesTrains(orders) ? `Ending with no bank train bought: ${removal}.` : atEnd,
  ];
}

function operatingTurn() {
  const steps = facts.turn.dividends
    ? [trackStep, tokenStep, rocketStep, runStep, dividendStep, emergencyStep, trainStep, discardStep]
    : [trackStep, runStep, ...mergerSteps("merge_cash", "merge_token")];
  return {
    steps: [permitStep, ...steps],
    purse: operatingPurse,
    problem: operatingProblem,
    warnings: operatingWarnings,
  };
}
