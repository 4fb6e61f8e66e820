// A stock turn, and the founding of the BCR.

const FOUNDING_HINT = "Permits are the phases in which it may build. Of one price, slot 1 operates first.";
const FOUNDING_TERMS = {
  price: ["Price", yuan],
  certificate: ["Certificate", (size) => `${size}%`],
  permits: ["Permits", String],
  slot: ["Slot", String],
};

function foundingOffers({ homes, charters }) {
  return Object.entries(homes).flatMap(([company, home]) =>
    charters.flatMap(({ price, certificate, permits, slots, cost }) =>
      permits.flatMap((letters) =>
        slots.map((slot) => ({
          order: { found: { company, price, certificate, permits: letters, slot } },
          cost,
          home,
          group: "purchase",
          certificates: 1,
        })),
      ),
    ),
  );
}

// The offer with this value for `term` that keeps most of the other terms, the earlier ones before the later.
function nearestFounding(offers, current, term, value) {
  let fitting = offers.filter((offer) => valueOf(offer)[term] === value);
  for (const other of current ? ["company", ...Object.keys(FOUNDING_TERMS)] : []) {
    const same = fitting.filter((offer) => valueOf(offer)[other] === valueOf(current)[other]);
    if (same.length) fitting = same;
  }
  return fitting[0];
}

function foundingRows(draft, offers, current) {
  const termRow = (term, caption, words) => {
    const buttons = distinct(offers.map((offer) => valueOf(offer)[term])).flatMap((value) => {
      const offer = nearestFounding(offers, current, term, value);
      const pressed = Boolean(current) && valueOf(current)[term] === value;
      const isDetail = term === "permits" || term === "slot";
      const changes = (other) => valueOf(offer)[other] !== valueOf(current)[other];
      if (isDetail && (changes("price") || changes("certificate"))) return [];
      const press = () => (pressed && term === "company" ? draft.toggle(offer) : draft.choose(offer));
      const note = { company: offer.home, certificate: offer.cost && yuan(offer.cost) }[term];
      return button(`${caption} ${value}`, pressed, press, words(value), note);
    });
    return row(caption, buttons, term === "company");
  };
  const terms = current ? Object.entries(FOUNDING_TERMS) : [];
  return [
    termRow("company", "Found", badged),
    ...terms.map(([term, looks]) => termRow(term, ...looks)),
    current && make("p", { class: "hint" }, FOUNDING_HINT),
  ];
}

function purchaseRows(draft, { groups, taken }) {
  const offers = groups.get("purchase") ?? [];
  const [current] = ofKind([...taken.values()], "found");
  const [shares, foundings] = [ofKind(offers, "buy"), ofKind(offers, "found")];
  return [
    shares.length &&
      row(
        "Buy one share",
        shares.map((offer) => offerButton(draft, offer)),
        true,
      ),
    ...(foundings.length ? foundingRows(draft, foundings, current) : []),
  ];
}

function foundingTurn() {
  const step = {
    title: `Found the ${facts.company}`,
    hint: () => "P6 has paid for it. Click the company, then choose its permits and slot.",
    offers: () => foundingOffers(facts.foundings),
    rows: purchaseRows,
  };
  return { steps: [step], needsAnswer: true };
}

function holdings(orders) {
  return {
    cash: facts.cash - total(orders),
    debt: facts.stock.debt - total(ofKind(orders, "repay")),
    certificates: facts.stock.certificates + total(orders, "certificates"),
  };
}

const asSale = (offer) => ({ ...offer, group: `sell ${valueOf(offer).company}`, caption: valueOf(offer).company });

const saleStep = {
  title: "Sell shares",
  hint: ({ groups }) => groups.size && "How many, and what they fetch.",
  offers: () =>
    listed("sell").map((offer) => {
      const { company, shares } = valueOf(offer);
      const [freed, handsOver] = facts.stock.sales[company][shares - 1];
      const warning = handsOver && `Your sale makes another player director of ${company}.`;
      return { ...asSale(offer), certificates: -freed, warning };
    }),
};

const repaymentStep = {
  title: "Repay debt",
  hint: () => facts.stock.debt && `You owe ${yuan(facts.stock.debt)}, and can buy nothing until it is repaid.`,
  offers(before) {
    const { cash, debt } = holdings(before);
    const most = Math.min(cash, debt);
    const offer = {
      order: { repay: 1 },
      label: "Repay",
      note: `up to ${yuan(most)}`,
      range: { min: 1, max: most, step: 1, first: most, name: "Amount" },
      withAmount: (amount) => ({ order: { repay: amount }, cost: amount }),
    };
    return (before.length ? most > 0 : listed("repay").length) ? [offer] : [];
  },
};

const asPurchase = (offer) => ({ ...offer, group: "purchase", certificates: 1 });

const purchaseStep = {
  title: "Buy or found",
  rows: purchaseRows,
  hint({ before, groups }) {
    const { cash, debt, certificates } = holdings(before);
    if (groups.size) return "";
    if (debt) return "Not while you are in debt.";
    return certificates >= facts.stock.limit
      ? "Not at the certificate limit."
      : `Nothing is on offer for ${yuan(cash)}.`;
  },
  offers(before) {
    if (!before.length) return [...listed("buy").map(asPurchase), ...foundingOffers(facts.foundings)];
    const { cash, debt, certificates } = holdings(before);
    if (debt || certificates >= facts.stock.limit) return [];
    const sold = [...facts.stock.sold, ...ofKind(before, "sell").map((sale) => valueOf(sale).company)];
    const shares = facts.stock.purchases.filter((offer) => !sold.includes(valueOf(offer))).map(asPurchase);
    return [...shares, ...foundingOffers(facts.stock.foundings)].filter((offer) => offer.cost <= cash);
  },
};

function stockTurn() {
  return {
    steps: [permitStep, saleStep, repaymentStep, purchaseStep],
    purse(orders) {
      const { cash, debt, certificates } = holdings(orders);
      const owed = facts.stock.debt ? [["Debt", yuan(debt)]] : [];
      return [["Your cash", yuan(cash)], ...owed, ["Certificates", `${certificates} of ${facts.stock.limit}`]];
    },
    problem(orders) {
      const over = holdings(orders).certificates - facts.stock.limit;
      const sold = (company) =>
        ofKind(orders, "sell")
          .map(valueOf)
          .find((sale) => sale.company === company)?.shares ?? 0;
      const canSellMore = listed("sell")
        .map(valueOf)
        .some(({ company, shares }) => shares > sold(company));
      return over > 0 && canSellMore && `You are ${over} over the certificate limit, and must sell.`;
    },
    warnings: (orders) => (orders.length ? [] : ["With nothing chosen, you pass."]),
  };
}
