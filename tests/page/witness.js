// Notes what is on the screen at each tap, and what comes of it. It knows nothing of how the page guards itself.
window.witness = { taps: [], asked: [], sent: [], refusals: 0 };
const all = (selector, read = (one) => one.textContent) => [...document.querySelectorAll(selector)].map(read);
const gist = () => ({ when: all("#when .label").join(), orders: all("#slip .order", (one) => one.dataset.name.replace("take back: ", "")) });
let [last, since, down] = [null, -Infinity, null];

new MutationObserver((changes) => {
  const now = JSON.stringify(gist());
  if (last && now !== last && document.readyState !== "loading") since = performance.now();
  last = now;
  witness.refusals += changes.filter(({ target, addedNodes }) => target.id === "toast" && /tap/.test(addedNodes[0]?.data)).length;
}).observe(document, { childList: true, subtree: true });

addEventListener("pointerdown", (event) => (down = event.timeStamp), true);
addEventListener("click", (event) => {
  const control = event.target.closest("[data-click]:not(form), a");
  if (!control || control.disabled) return;
  const shown = { ...gist(), age: down - since, told: all(".result > div"), tables: all("#tables .part").join("") };
  const tap = { ...shown, name: control.dataset.name, click: control.dataset.click, busy: document.body.ariaBusy === "true" };
  witness.taps.push(tap);
  addEventListener("click", () => {
    if (control.dataset.name === "send" && !event.defaultPrevented) witness.sent.push({ ...tap, href: control.href });
    event.preventDefault();
  }, { once: true });
}, true);

// Each answer takes a while, as on a slow phone.
const slowly = (body, send) => (witness.asked.push(JSON.parse(body).click), new Promise((go) => setTimeout(go, 150)).then(send));
const [post, get] = [Worker.prototype.postMessage, fetch];
Worker.prototype.postMessage = function (body, ports) {
  typeof body === "string" ? slowly(body, () => post.call(this, body, ports)) : post.call(this, body, ports);
};
window.fetch = (url, options) => (url === "click" ? slowly(options.body, () => get(url, options)) : get(url, options));

// Where a finger could land on each of these.
witness.targets = (selector) =>
  all(selector, (one) => {
    const { x, y, width, height } = one.getBoundingClientRect();
    const point = [x + width / 2, y + height / 2];
    return !one.disabled && one.contains(document.elementFromPoint(...point)) && point;
  }).filter(Boolean);
