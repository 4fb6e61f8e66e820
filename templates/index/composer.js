// Starts the composer, and keeps the orders, their notices and the copy button up to date.

const TURNS = { bid: bidTurn, found: foundingTurn, stock: stockTurn, operate: operatingTurn };

const turn = (TURNS[facts.kind] ?? questionTurn)();
const draft = new Draft(turn.steps, redraw);

// Why the orders cannot be sent as they are.
function problem() {
  const faulty = draft.orders.find((order) => order.faulty);
  if (faulty) {
    const { name, min, max, step } = faulty.range;
    return `${name} must be from ${yuan(min)} to ${yuan(max)}, ${step > 1 ? `in steps of ${step}` : "in whole yuan"}.`;
  }
  return turn.needsAnswer && !draft.orders.length ? "Make your choice first." : turn.problem?.(draft.orders);
}

function showNotices(...more) {
  const notices = [
    ...draft.dropped.map(({ order }) => ["", `Taken out, since it no longer fits: ${orderText(order)}`]),
    ...[...draft.orders.map((order) => order.warning), ...(turn.warnings?.(draft.orders) ?? [])].map((text) => [
      "",
      text,
    ]),
    [draft.orders.length ? "problem" : "", problem()],
    ...more,
  ];
  patch(
    byId("notices"),
    notices.map(([look, text]) => text && make("p", { class: look }, text)),
  );
}

function showOrders() {
  const orders = draft.orders.map(({ order }) => order);
  const yaml = byId("yaml");
  yaml.textContent = yamlText(orders.length || problem() ? orders : ["pass"], byId("message").value.trim());
  yaml.scrollTop = yaml.scrollHeight;
  byId("copy").disabled = Boolean(problem());
  byId("undo").disabled = !draft.past.length;
  byId("clear").disabled = !draft.orders.length;
  showNotices();
}

function redraw() {
  drawPanel(draft, turn);
  if (facts.board) drawDraft(draft);
  showOrders();
}

// Browsers withhold the clipboard from some pages, such as those served without TLS. A selection can still be copied.
async function copyOrders() {
  const copySelection = () => {
    getSelection().selectAllChildren(byId("yaml"));
    return document.execCommand("copy");
  };
  const written = navigator.clipboard?.writeText(byId("yaml").textContent);
  const copied = written ? await written.then(() => true, copySelection) : copySelection();
  showNotices(
    copied
      ? ["done", "Copied. Paste them at the top of your reply."]
      : ["problem", "This browser would not copy. The orders are selected: copy them yourself."],
  );
}

byId("copy").onclick = copyOrders;
byId("undo").onclick = () => draft.undo();
byId("clear").onclick = () => draft.change(new Map());
byId("message").oninput = showOrders;
byId("composer").hidden = false;
redraw();
if (facts.board) openMap(draft);
else if (facts.kind === "home") zoomIn(placeOf(valueOf(listed("home")[0])).hex);
