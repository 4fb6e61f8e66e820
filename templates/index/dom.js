// Making and updating elements. Text is only ever set as text.

const SVG_TAGS = new Set(["svg", "g", "use", "circle", "text"]);

const byId = (id) => document.getElementById(id);

function make(tag, attributes = {}, ...children) {
  const node = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

// Elements are updated in place, so that a field keeps its caret and a pressed button survives until its click.
function patch(parent, children) {
  const old = [...parent.childNodes];
  const wanted = children.filter(Boolean);
  old.slice(wanted.length).forEach((node) => node.remove());
  wanted.forEach((node, place) => {
    if (!old[place]) parent.append(node);
    else if (old[place].nodeName !== node.nodeName) old[place].replaceWith(node);
    else if (node.nodeType === Node.TEXT_NODE) old[place].data = node.data;
    else patchElement(old[place], node);
  });
}

function patchElement(old, fresh) {
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  old.onclick = fresh.onclick;
  old.oninput = fresh.oninput;
  if (old.nodeName === "INPUT" && old !== document.activeElement) old.value = fresh.value;
  patch(old, [...fresh.childNodes]);
}
