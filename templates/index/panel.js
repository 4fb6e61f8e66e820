// The steps of the turn as rows of buttons.

const OPERATOR = /^[A-Z]{3}$/;

const badged = (words) => (OPERATOR.test(words) ? make("b", { class: `token ${words}` }, words) : words);

// `name` is what a screen reader says, and how the button is found again after the panel has changed.
function button(name, pressed, onclick, label, note) {
  const spoken = note ? `${name}, ${note}` : name;
  const attributes = { "data-name": name, "aria-label": spoken, "aria-pressed": pressed, onclick };
  return make("button", attributes, label, note && make("small", {}, note));
}

const NAMES = {
  sell: ({ company, shares }) => `Sell ${shares} ${company}`,
  buy: (company) => `Buy ${company}`,
  discard: (train) => `Discard ${train}-train`,
  token: (city) => `Token in ${city}`,
  d_permit: (company) => `D permit for ${company}`,
};

function offerButton(draft, offer) {
  const plain = [offer.caption, offer.label, offer.from && `of ${offer.from}`].filter(Boolean).join(" ");
  const name = NAMES[kindOf(offer)]?.(valueOf(offer)) ?? plain;
  return button(name, draft.has(offer), () => draft.toggle(offer), badged(offer.label), offer.note);
}

// A `wide` row has its caption on a line of its own.
function row(caption, controls, wide = false) {
  const words = caption && make("span", { class: "caption" }, badged(caption));
  return make("div", { class: wide ? "row wide" : "row" }, words, make("div", {}, controls));
}

function amountRow(draft, offer) {
  const { min, max, step, name } = offer.range;
  const nudge = (by) => () => {
    const stepped = min + step * Math.round(((offer.amount || min) + by - min) / step);
    draft.setAmount(offer, Math.max(min, Math.min(stepped, max - ((max - min) % step))));
  };
  const field = make("input", {
    type: "number",
    inputmode: "numeric",
    required: "",
    min,
    max,
    step,
    value: Number.isNaN(offer.amount) ? "" : offer.amount,
    "aria-label": `${name}, ${min} to ${max}`,
    oninput: (event) => draft.setAmount(offer, event.target.valueAsNumber),
  });
  const less = button(`${step} less`, undefined, nudge(-step), "−");
  const more = button(`${step} more`, undefined, nudge(step), "+");
  return row(name, [less, field, more, button(`The most, ${max}`, undefined, nudge(max), "Most")]);
}

function groupRows(draft, { groups, taken }, group) {
  const offers = groups.get(group);
  const buttons = offers.map((offer) => offerButton(draft, offer));
  return [
    offers.length && row(offers[0].caption, buttons),
    taken.get(group)?.range && amountRow(draft, taken.get(group)),
  ];
}

// A step with nothing to offer and nothing to say is left out.
function stepPanel(draft, view) {
  const { step, groups } = view;
  const hint = step.hint(view) || "";
  const rows = step.rows?.(draft, view) ?? [...groups.keys()].flatMap((group) => groupRows(draft, view, group));
  const parts = [make("legend", {}, step.title), make("p", { class: "hint" }, hint), ...rows];
  return make("fieldset", { class: "step", hidden: hint || groups.size ? undefined : "" }, parts);
}

function pursePanel(entries) {
  const parts = entries.map(([name, value]) => make("span", {}, name, " ", make("b", {}, value)));
  return parts.length && make("p", { class: "purse" }, parts);
}

function drawPanel(draft, turn) {
  const steps = byId("steps");
  const focused = steps.contains(document.activeElement) && document.activeElement;
  const [name, within] = focused ? [focused.dataset.name, focused.closest(".step")] : [];
  const views = [...draft.views].sort((one, other) => Boolean(one.step.shownLast) - Boolean(other.step.shownLast));
  patch(steps, [pursePanel(turn.purse?.(draft.orders) ?? []), ...views.map((view) => stepPanel(draft, view))]);
  if (name && document.activeElement.dataset.name !== name) {
    const buttons = [...within.querySelectorAll("button")];
    (buttons.find((node) => node.dataset.name === name) ?? buttons[0])?.focus({ preventScroll: true });
  }
}
