// Hands each click to the controller, and shows what comes back. It knows no rule.

const byId = (id) => document.getElementById(id);
const facts = JSON.parse(byId("facts").textContent);
const [slider, viewport, message, desk, slip, toast] = ["slider", "viewport", "message", "desk", "slip", "toast"].map(byId);
const words = toast.dataset;
let screen = facts.first;

// It lies over the page, so that nothing moves for it. A `passing` one gives way to the one before.
let [lasting, timer] = ["", null];
function say(text, passing = false) {
  if (!passing) lasting = text;
  if (!passing && !text && timer) return;
  clearTimeout(timer);
  toast.textContent = text;
  timer = passing && setTimeout(() => ((timer = null), say(lasting)), 3000);
}

// A browser may forbid storage. The page then works until it is reloaded.
function stored(storage, name, value) {
  try {
    const key = `pbem ${name} ${location.pathname.replace(/index\.html$/, "")} ${facts.game}`;
    return value ? window[storage].setItem(key, JSON.stringify(value)) : JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

// The link's secrets leave the address bar at once, and last only as long as this tab.
let reader = stored("sessionStorage", "reader") ?? { token: "" };
function followLink() {
  const { turn, ...secrets } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (secrets.key || secrets.token) stored("sessionStorage", "reader", (reader = secrets));
  const wanted = /^\d+$/.test(turn) ? Number(turn) : null;
  showAddress(wanted);
  return wanted === (saved ?? screen.place).turn && !secrets.key ? {} : { turn: wanted };
}
function showAddress(turn) {
  const hash = turn === null ? "" : `#turn=${turn}`;
  if (hash !== location.hash) history.replaceState(null, "", location.href.split("#")[0] + hash);
}

// The two back ends. Each gives a function from a request to a screen, both in JSON.
async function server() {
  return async (body) => {
    const response = await fetch("click", { method: "POST", body }).catch(() => {
      throw new Error(words.gone);
    });
    if (!response.ok) throw new Error(await response.text());
    return response.text();
  };
}

async function worker({ url, hashes, worker: code, source, record }) {
  const download = async ([name, integrity]) => [name, await (await fetch(url + name, { integrity })).arrayBuffer()];
  const files = Object.fromEntries(await Promise.all(Object.entries(hashes).map(download)));
  // A page opened from a file can start a worker in no other way.
  const thread = new Worker(`data:text/javascript,${encodeURIComponent(code)}`, { type: "module" });
  const call = (request) =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data.answer));
      thread.onerror = () => reject(new Error(words.stopped));
      thread.postMessage(request, [port2]);
    });
  await call({ files, source, record: JSON.stringify(record) });
  return call;
}

// A tap counts only for the screen that it was made on, and only one at a time waits for its answer.
// A look changes nothing by itself: the slider, a typed letter, a return to the window. Those that wait are merged.
let [ask, busy, tapped, looked] = [null, false, null, null];
const identity = ({ message, sent, ...place }) => JSON.stringify(place, (_, it) => (it?.constructor === Object ? Object.entries(it).sort() : it));

function tap(click, control) {
  if (tapped) return refuse(control);
  tapped = { click, control, seen: identity(screen.place) };
  control.classList.add("tapped");
  answer();
}

function look(click = {}) {
  looked = { ...looked, ...click };
  answer();
}

function refuse(control) {
  say(words.refused, true);
  control.animate({ opacity: [0.2, 1] }, 400);
}

async function answer() {
  if (busy || !ask) return;
  document.body.ariaBusy = busy = true;
  while (looked || tapped) {
    const [click, control] = looked ? [looked] : [tapped.click, tapped.control];
    looked = null;
    if (control && tapped.seen !== identity(screen.place)) refuse(control);
    else await request(click, control);
    control?.classList.remove("tapped");
    if (control) tapped = null;
  }
  document.body.ariaBusy = busy = false;
}

async function request(click, control) {
  try {
    const next = JSON.parse(await ask(JSON.stringify({ place: { ...(saved ?? screen.place), message: message.value }, click, reader })));
    saved = null;
    change(() => show(next, control));
    say("");
  } catch (error) {
    say(error.message);
  }
}

// Nobody can have meant a control that has only just come to where it is, or what comes under a double tap's second half.
const SETTLING = 500; // milliseconds
const CONTROLS = "[data-click]:not(form), [data-copy], [data-show], .amount button";
let [arrivals, finger, taken] = [new Map(), null, null];

// What a control does depends on the turn that is shown. Those that end a turn depend on its orders too.
function meaning(control) {
  const { position, turn, trial } = screen.place;
  const context = control.closest("#slip, #when") ? identity(screen.place) : JSON.stringify([position, turn, trial]);
  return `${control.dataset.name ?? control.dataset.click} ${context}`;
}

function spots() {
  const edge = slip.getBoundingClientRect();
  const spot = (control, { x, y, bottom }) => [x, y, slip.contains(control) || bottom < edge.top || y > edge.bottom].map(Math.round).join();
  return new Map([...document.querySelectorAll(CONTROLS)].map((one) => [meaning(one), spot(one, one.getBoundingClientRect())]));
}

function change(redraw) {
  const before = spots();
  redraw();
  arrivals = new Map([...spots()].map(([key, spot]) => [key, before.get(key) === spot ? arrivals.get(key) : performance.now()]));
}

// It is judged by when the finger came down, however late the page hears of it. A key has no place.
function isHasty(control, event) {
  const { x, y, timeStamp } = event.detail && finger ? finger : { timeStamp: event.timeStamp };
  const isDouble = Math.hypot(x - taken?.x, y - taken?.y) < 24 && timeStamp - taken.at < SETTLING;
  if (isDouble || timeStamp - arrivals.get(meaning(control)) < SETTLING) return true;
  taken = { x, y, at: performance.now() };
}

const BID = "[data-kind=bid] .amount input";
const drawn = {};
const named = (within, name) => within.querySelector(`[data-name="${CSS.escape(name)}"]`);
function draw(id, html) {
  const part = byId(id);
  const focused = part.contains(document.activeElement) && document.activeElement.dataset.name;
  const opened = [...part.querySelectorAll("details[open]")].map((one) => one.dataset.name);
  drawn[id] = html;
  if (id === "map" || part.querySelector(`${BID}:focus`)) mend(part, Object.assign(document.createElement("template"), { innerHTML: html }).content);
  else part.innerHTML = html;
  for (const name of opened) named(part, name ?? "")?.setAttribute("open", "");
  if (focused) (named(part, focused) ?? desk).focus({ preventScroll: true });
}

// Most of the map is as it was, and drawing all of it anew would take longer than the engine does.
// A box that is being typed in must stay too.
function mend(old, fresh) {
  const spare = new Map([...old.children].map((one) => [keyOf(one), one]));
  const wanted = [...fresh.children].map((one) => {
    const same = spare.get(keyOf(one));
    spare.delete(keyOf(one));
    if (same && isLayer(one)) mend(same, one);
    return same ?? one;
  });
  for (const { name, value } of fresh.attributes ?? []) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  for (const one of [...old.children]) if (!wanted.includes(one)) one.remove();
  wanted.forEach((one, place) => old.children[place] === one || old.insertBefore(one, old.children[place] ?? null));
}
const isLayer = (node) => node.matches("svg, defs, [pointer-events], [data-step=bid], .row:has(.amount), div:has(>.amount), .amount, input");
const keyOf = (node) => (isLayer(node) ? node.tagName : node.outerHTML);

function show(next, control) {
  const before = screen;
  const onMap = viewport.contains(control ?? null);
  const name = desk.contains(control ?? null) && control.dataset.name;
  const anchor = () => (onMap ? viewport : name ? named(desk, name) : null)?.getBoundingClientRect().top;
  const top = anchor();
  screen = next;
  for (const [id, html] of Object.entries(next.parts)) if (drawn[id] !== html) draw(id, html);
  Object.assign(document.body.dataset, { mode: next.mode, kind: next.kind });
  slider.max = next.last;
  if (!looked) slider.value = next.turn;
  if (next.place.position !== before.place.position) message.value = next.place.message;
  const newTurn = next.last !== before.last || next.place.trial?.length !== before.place.trial?.length;
  if (newTurn || next.turn !== before.turn) desk.style.padding = "";
  if (newTurn) for (const scrolled of [window, desk.parentNode, byId("news").lastChild]) scrolled?.scrollTo(0, 0);
  reveal();
  if (!newTurn && top !== undefined) hold(() => anchor() - top || 0, onMap);
  if (!onMap && (newTurn || next.focus !== before.focus)) bringIntoView(next.focus, newTurn);
  showAddress(next.place.turn);
  stored("localStorage", "place", { ...next.place, message: message.value });
}

// What was tapped stays under the finger: by scrolling, with blank space where there is nothing to scroll.
function hold(drift, onMap) {
  if (onMap) return scrollBy(0, drift());
  const box = getComputedStyle(desk.parentNode).overflowY === "auto" ? desk.parentNode : document.scrollingElement;
  desk.style.padding = `0 0 ${innerHeight}px`;
  box.scrollBy(0, drift());
  const spare = box.scrollHeight - box.scrollTop - box.clientHeight;
  desk.style.padding = `${Math.max(0, -drift())}px 0 ${Math.max(0, innerHeight - spare)}px`;
}

// What a click has opened is scrolled to, once, and clear of the orders that lie over a phone's screen.
let revealed = [];
function reveal() {
  const open = [...document.querySelectorAll("[data-reveal]")];
  const fresh = open.find((one) => !revealed.includes(one.dataset.reveal));
  revealed = open.map((one) => one.dataset.reveal);
  document.documentElement.style.setProperty("--slip", `${slip.offsetHeight}px`);
  fresh?.scrollIntoView({ block: "nearest" });
}

// The map
function bringIntoView(hex, anyway) {
  const box = viewport.querySelector(`[data-hex="${hex}"]`)?.getBoundingClientRect();
  const frame = viewport.getBoundingClientRect();
  if (!box || (!anyway && box.top > frame.top && box.bottom < frame.bottom && box.left > frame.left && box.right < frame.right)) return;
  viewport.scrollBy(box.x + box.width / 2 - frame.x - frame.width / 2, box.y + box.height / 2 - frame.y - frame.height / 2);
}

function zoom(factor) {
  const { clientWidth, clientHeight, scrollLeft, scrollTop } = viewport;
  const before = byId("map").offsetWidth;
  const whole = Math.min(clientWidth, Math.floor((clientHeight * before) / byId("map").offsetHeight));
  byId("map").style.cssText = `min-width:0;width:${Math.max(whole, Math.min(before * factor, 2000))}px`;
  const grown = byId("map").offsetWidth / before;
  viewport.scrollTo((scrollLeft + clientWidth / 2) * grown - clientWidth / 2, (scrollTop + clientHeight / 2) * grown - clientHeight / 2);
}

async function copy(button) {
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
    say(words.copied, true);
  } catch {
    const text = document.querySelector(".text pre");
    change(() => (text.parentNode.open = true));
    getSelection().selectAllChildren(text);
    say(words.select, true);
  }
}

function step(by) {
  if (screen.mode === "trial") return;
  slider.stepUp(by);
  look({ turn: slider.valueAsNumber });
}

byId("zoom-in").onclick = () => zoom(1.3);
byId("zoom-out").onclick = () => zoom(1 / 1.3);
byId("earlier").onclick = () => step(-1);
byId("later").onclick = () => step(1);
slider.oninput = () => step(0);
message.oninput = () => look();
onhashchange = () => look(followLink());
onfocus = () => facts.engine || look();
addEventListener("pointerdown", (event) => (finger = event));

function press(control, event) {
  const { click, copy: text, show: rule } = control.dataset;
  // These act at once, on what is drawn, so nothing may be on its way.
  const isStale = (text || control.href) && (tapped || (ask && busy));
  if (isStale || isHasty(control, event)) return event.preventDefault(), refuse(control);
  if (click) tap(JSON.parse(click), control);
  if (text) copy(control);
  const section = rule && document.querySelector(`[data-step=${rule}]`);
  if (section) change(() => section.scrollIntoView({ block: "start" }));
  section?.querySelector("button")?.focus({ preventScroll: true });
}
onclick = (event) => {
  const [control, summary] = [CONTROLS, "summary"].map((kind) => event.target.closest(kind));
  if (control) press(control, event);
  if (summary) event.preventDefault(), change(() => unfold(summary.parentNode));
};
// Hundreds of links to reports would be a tenth of the file, so it has only their numbers.
function unfold(details) {
  details.toggleAttribute("open");
  const list = details.querySelector("[data-reports]");
  const ends = list?.dataset.reports.split(" ").map(Number);
  const link = (last, at) => ({ href: `reports/${String(last).padStart(4, "0")}.html`, text: ends[at] + 1 < last ? `${ends[at] + 1}–${last}` : last });
  list?.replaceChildren(...ends.slice(1).map((last, at) => Object.assign(document.createElement("a"), link(last, at))));
}
const filled = (form) => JSON.parse(form.dataset.click, (_, value) => value ?? form[0].valueAsNumber);
// A bid counts as it is typed, or the main button would go on saying "Pass".
const bid = (form) => (tapped ? refuse(form) : look(filled(form)));
oninput = ({ target }) => void (target.matches(BID) && target.value && bid(target.form));
onsubmit = (event) => {
  const form = event.target;
  event.preventDefault();
  form[0].matches(BID) ? bid(form) : tap(filled(form), form[1]);
};
onkeydown = (event) => {
  const { key, target } = event;
  if (key === "Enter" && event.repeat && target !== message) return event.preventDefault();
  if (target.matches("input, textarea") || event.altKey || event.ctrlKey || event.metaKey) return;
  if (key === "ArrowLeft" || key === "ArrowRight") step(key === "ArrowLeft" ? -1 : 1);
  else if (target.matches(".mark") && (key === "Enter" || key === " ")) press(target, event);
  else return;
  event.preventDefault();
};

let saved = stored("localStorage", "place");
if (saved?.position === screen.place.position) message.value = saved.message;
looked = followLink();
change(() => ((byId("status").textContent = ""), bringIntoView(screen.focus, true)));
say(facts.engine ? words.loading : "");
try {
  ask = await (facts.engine ? worker(facts.engine) : server());
  await answer();
  document.body.dataset.ready = performance.now();
} catch (error) {
  say("");
  change(() => (byId("status").textContent = `${byId("status").dataset.offline} (${error.message})`));
  ask = () => Promise.reject(new Error(words.stopped));
  looked = null;
  answer();
}
