// Making elements. A model's text only ever becomes a text node or an attribute's value.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const numberFormat = (least, most) =>
  new Intl.NumberFormat("en", { minimumFractionDigits: least, maximumFractionDigits: most, signDisplay: "negative" }).format;
const withPlaces = numberFormat(model.places, model.places);
/** A small value must not read as 0. */
const asFixed = (value) =>
  Math.abs(value) > 1e-12 && Math.abs(value) < 10 ** -model.places ? value.toPrecision(2) : withPlaces(value);
const asTenths = numberFormat(0, 1);
const asBrief = (value) => value.toLocaleString("en", value < 1000 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
const asCount = (value) => (value < 100 ? asTenths(value) : asTenths(Math.round(value)));
const withOnePlace = numberFormat(1, 1);
const asPercent = (share) => `${withOnePlace(100 * share)}%`;
const asNumber = (value) => (Number.isInteger(value) ? asTenths(value) : asFixed(value));

const sentenceCase = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
const shortened = (text, length) => ([...text].length > length ? [...text].slice(0, length - 1).join("") + "…" : text);
/** Long labels often differ only at one end. */
const shortenedWithin = (text, length) =>
  [...text].length > length ? shortened(text, length >> 1) + [...text].slice(-(length >> 1)).join("") : text;
const greatest = (values) => values.reduce((most, value) => Math.max(most, value), 0);

/** How near a resource is to being the bottleneck. */
const loadOf = (share) => (share >= 0.9 ? "high" : share >= 0.75 ? "medium" : "low");

const card = (title, ...children) => html("div", { class: "card" }, title && html("h3", {}, title), children);

function choice(label, options, selected, onChange) {
  const items = options.map(([text], i) => html("option", { selected: i === selected ? "" : undefined }, text));
  const select = html("select", { change: () => onChange(options[select.selectedIndex][1]) }, items);
  return html("label", {}, label, " ", select);
}
