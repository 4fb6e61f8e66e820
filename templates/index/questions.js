// The turns that are one choice: a bid, an investor, and the questions that interrupt play.
//
// A kind of turn has `steps`, and may have `purse(orders)`, `problem(orders)` and `warnings(orders)`.

const BID_STEP = 5;

const QUESTIONS = {
  investor: ["Take an investor", "It is free. Its token will stand on its home."],
  claim: ["P0's payment", "Take it now, or pass and wait for a larger one."],
  home: [`${facts.company}'s home city`, "The map shows the number of each city."],
  discard: [`Discard a train of ${facts.company}`, "It is over the limit. The train leaves the game."],
  rocket: ["The Rocket's 4-train", "Choose the company that gets it."],
  merge_cash: [`${facts.company}'s cash`, ""],
  merge_token: [`${facts.company}'s token`, ""],
};

function questionTurn() {
  const [title, hint] = QUESTIONS[facts.kind];
  const question = { title, hint: () => hint, offers: () => listed(facts.kind, "pass") };
  return { steps: [question, ...mergerSteps("merge_token")], needsAnswer: true };
}

// Answers sent in advance save the table a day. The referee ignores any that it does not need.
function mergerSteps(...kinds) {
  return kinds
    .filter((kind) => facts.merger?.[kind].length)
    .map((kind) => ({
      title: `If it merges with ${facts.merger.company}: ${kind === "merge_cash" ? "its cash" : "its token"}`,
      hint: ({ before }) =>
        before.length ? "Optional: it saves a question." : "After a choice above, you may answer in advance.",
      offers: (before) => (before.length ? facts.merger[kind] : []),
    }));
}

function bidTurn() {
  const { key, name, income, power } = facts.lot;
  const [lowest] = listed("bid");
  const bid = {
    ...lowest,
    note: `${yuan(lowest.cost)} or more`,
    range: { min: lowest.cost, max: facts.cash, step: BID_STEP, name: "Your bid" },
    withAmount: (amount) => ({ order: { bid: amount }, cost: amount }),
  };
  const step = {
    title: `${key}, ${name}`,
    hint: () => [income && `Income ${yuan(income)}.`, power && `${power}.`].filter(Boolean).join(" "),
    offers: () => [bid, { ...listed("pass")[0], note: "leave this lot" }],
  };
  return { steps: [step], needsAnswer: true, purse: () => [["Your cash", yuan(facts.cash)]] };
}

// It goes first among the orders, since it may allow building, but is seldom wanted and so is shown last.
const permitStep = {
  title: "P5's D permit",
  shownLast: true,
  hint: ({ groups }) => groups.size && "Once in the game, for a company that you direct.",
  offers: () => listed("d_permit"),
};
