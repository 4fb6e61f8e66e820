// The draft as YAML, in lines short enough that mail does not wrap them.

// As escapes, these survive a phone's typography and cannot be taken for a comment or the form's last line.
const ESCAPED = /[#<`\x7f-\xa0\u2000-\u202f\u2066-\u2069\ufeff\ufffe\uffff]/g;

// Narrow enough for a phone's screen, and well within what mail leaves alone.
const WIDTH = 46;

function flow(value) {
  if (typeof value !== "object") return String(value);
  return `{${Object.entries(value)
    .map(([key, inner]) => `${key}: ${flow(inner)}`)
    .join(", ")}}`;
}

const orderText = (order) => (typeof order === "string" ? order : flow(order).slice(1, -1));

// `units` run together, and cut only between them.
function pieces(units, most) {
  const lines = [""];
  for (const unit of units) {
    if (lines.at(-1) && (lines.at(-1) + unit).trimEnd().length > most) lines.push("");
    lines[lines.length - 1] += unit;
  }
  return lines;
}

function orderLines(order) {
  const lines = pieces(orderText(order).match(/[^,]+(, )?/g), WIDTH);
  return lines.map((line, place) => (place ? "      " : "  - ") + line.trimEnd());
}

// Inside double quotes a backslash joins two lines. YAML would drop a space that opened the second.
function messageLines(message) {
  if (!message) return [];
  const escape = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const quoted = JSON.stringify(message).replace(ESCAPED, escape);
  const words = `message: ${quoted}`.match(/(?:\\u....|\\.|[^ ]){1,8} ?| /gu);
  const lines = pieces(words, WIDTH);
  return lines.map((line, place) => {
    const text = place ? `  ${line.replace(/^ /, escape)}` : line;
    return place < lines.length - 1 ? `${text}\\` : text;
  });
}

function yamlText(orders, message) {
  const { opening, closing } = facts.form;
  return [...opening, "orders:", ...orders.flatMap(orderLines), ...messageLines(message), closing, ""].join("\n");
}
