// The panel with the sentences behind the selected facts.

import { factActions } from "./correcting.js";
import { byId, fill, h, hint, latestOnly, longList, section } from "./dom.js";
import { factRow, statement } from "./parts.js";
import { changed, go } from "./route.js";
import { counted, details, dotted, percent, standing } from "./wording.js";

const WARNINGS = {
  denied: "The text says that this is not so.",
  doubted: "The text does not state this as a fact.",
};

const panel = byId("evidence");
const latest = latestOnly();
let shown = "";
let opener = null; // gets the focus back

export async function showEvidence(source, ids, reload) {
  if (String(ids) === shown && !reload) return;
  shown = String(ids);
  const articles = Promise.all(ids.map((id) => source.fact(id).then((fact) => article(source, fact), gone)));
  await latest(articles, (content) => {
    const close = h("button.link", { onclick: closeEvidence }, "Close");
    const hadFocus = panel.contains(document.activeElement);
    fill(panel, h("header", h("h2", "Evidence"), close), content).hidden = !ids.length;
    panel.scrollTop = 0;
    if (!hadFocus) opener = document.activeElement;
    if (ids.length) panel.focus({ preventScroll: true });
    else if (hadFocus) opener?.focus({ preventScroll: true });
  });
}

export function closeEvidence() {
  if (shown) go(changed({ fact: null }));
}

function gone(error) {
  const message = error.status === 404 ? "This fact is no longer here: it was rejected or has changed." : error.message;
  return h("article", hint(message));
}

function article(source, fact) {
  const rivals = fact.disputed_by;
  return h(
    "article",
    h("h3", statement(fact)),
    h("p.aside", dotted(details(fact), `confidence ${percent(fact.confidence)}`, counted(fact.passages.length, "sentence"))),
    !fact.asserted && h(`p.warning.${standing(fact)}`, WARNINGS[standing(fact)]),
    fact.asserted && rivals.length > 0 && h("p.warning.doubted", "Another sentence denies or doubts this. See below."),
    h("div.passages", longList(fact.passages, (each) => passage(source, each), 3)),
    rivals.length > 0 && section("Said otherwise", rivals.length, longList(rivals, (rival) => factRow(rival))),
    source.correct && factActions(source, fact),
  );
}

function passage(source, found) {
  const { document: name, title, date, page, url, extractors } = found;
  const words = found.quote.map(({ text, part }) => (part ? h(`mark.${part}`, { title: part }, text) : text));
  const quote = h("span.quote", words);
  const text = h("blockquote", found.before, quote, found.after);
  async function widen({ target }) {
    const { before, after } = await source.passage(found);
    fill(text, before, quote, after).scrollTop = quote.offsetTop - 80;
    text.tabIndex = 0;
    text.focus({ preventScroll: true });
    target.remove();
  }
  const heading = title ?? name.split("/").at(-1);
  const original = /^https?:\/\//.test(url) && [" · ", h("a", { href: url, target: "_blank" }, "original")];
  return h(
    "li",
    h("div", h("p.source", heading), h("p.aside", dotted(heading !== name && name, page && `p. ${page}`, date), original)),
    text,
    h("p.aside", found.resolved.map(reading), `Found by ${extractors.join(" and ")}.`),
    source.passage && h("button.link", { onclick: widen }, "Show in the document"),
  );
}

const reading = ({ written, read_as: name }) => `“${written}” was read as ${name}. `;
