// Elements are built here and never parsed, so a document's text cannot become markup.

import { listLengths } from "./place.js";

/** `h("a.chip", {href}, "text", …)`. Null or false children and attributes are left out. */
export const h = (selector, ...content) => build("1999/xhtml", selector, content);

/** The same, for SVG. */
export const s = (selector, ...content) => build("2000/svg", selector, content);

function build(namespace, selector, content) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS(`http://www.w3.org/${namespace}`, tag);
  if (classes.length) element.setAttribute("class", classes.join(" "));
  return fill(set(element, content[0]?.constructor === Object ? content.shift() : {}), content);
}

export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isPresent));
  return element;
}

const isPresent = (value) => value !== null && value !== undefined && value !== false;

export const byId = (id) => document.getElementById(id);

export function section(title, count, ...content) {
  const counter = count ? h("span.count", count.toLocaleString("en")) : null;
  return h("section", { "aria-label": title }, h("h2", title, counter), content);
}

export const hint = (...content) => h("p.hint", content);

export function notice(title, ...content) {
  return h("div.notice", h("h1", title), content);
}

/** A list that starts with its first items, since a hub has thousands. Back finds one by `name`. */
export function longList(items, row, first = 8, name = null) {
  const list = h("ul.rows");
  const lengths = listLengths();
  const more = h("button.link", {
    type: "button",
    onclick: () => extend(100).querySelector("a, input")?.focus({ preventScroll: true }),
  });
  function extend(count) {
    const done = list.children.length;
    const added = items.slice(done, done + count).map((item, n) => row(item, done + n));
    list.append(...added);
    if (name && done) lengths.set(name, list.children.length);
    const left = items.length - list.children.length;
    more.textContent = `Show more (${left.toLocaleString("en")})`;
    more.hidden = !left;
    return added[0];
  }
  extend(lengths.get(name) ?? first);
  return [list, more];
}

export function listSection(title, items, row, first) {
  return items.length > 0 && section(title, items.length, longList(items, row, first, title));
}

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return [...groups.values()];
}

/** Of overlapping calls, only the last one's answer is used. */
export function latestOnly() {
  let latest = 0;
  return async (answer, use) => {
    const mine = ++latest;
    const value = await answer;
    if (mine === latest) use(value);
  };
}
