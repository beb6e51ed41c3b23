// The panel with the sentences behind the selected facts, or an entity's mentions in a document.

import { factActions } from "./correcting.js";
import { byId, fill, h, hint, latestOnly, longList, section } from "./dom.js";
import { factRow, statement } from "./parts.js";
import { NO_PANEL, changed, go, route, selectedFacts } from "./route.js";
import { counted, details, dotted, percent, standing } from "./wording.js";

const WARNINGS = {
  denied: "The text says that this is not so.",
  doubted: "The text does not state this as a fact.",
};

const panel = byId("evidence");
const latest = latestOnly();
let shown = "";
let opener = null; // gets the focus back

export async function showEvidence(source, reload) {
  const { id, fact, document: name } = route();
  const wanted = fact || (name && source.live ? `${id} ${name}` : "");
  if (wanted === shown && !reload) return;
  shown = wanted;
  const articles = selectedFacts().map((each) =>
    source.fact(each).then((found) => article(source, found)),
  );
  if (wanted && !fact) articles.push(mentions(source, id, name));
  await latest(Promise.all(articles.map((each) => each.catch(gone))), (content) => {
    const close = h("button.link", { onclick: closeEvidence }, "Close");
    const hadFocus = panel.contains(document.activeElement);
    fill(panel, h("header", h("h2", "Evidence"), close), content).hidden = !wanted;
    panel.scrollTop = 0;
    if (!hadFocus) opener = document.activeElement;
    if (wanted) panel.focus({ preventScroll: true });
    else if (hadFocus) opener?.focus({ preventScroll: true });
  });
}

export function closeEvidence() {
  if (shown) go(changed(NO_PANEL));
}

function gone(error) {
  const message =
    error.status === 404
      ? "This is no longer here: it was rejected, removed or changed."
      : error.message;
  return h("article", hint(message));
}

async function mentions(source, id, name) {
  const [entity, found] = await Promise.all([source.entity(id), source.mentions(id, name)]);
  return h("article", h("h3", "Mentions of ", h("b", entity.name)), passages(source, found));
}

const passages = (source, found) =>
  h(
    "div.passages",
    longList(found, (each) => passage(source, each), 4),
  );

function article(source, fact) {
  const rivals = fact.disputed_by;
  return h(
    "article",
    h("h3", statement(fact)),
    h(
      "p.aside",
      dotted(
        details(fact),
        fact.confirmed_by ? "confirmed" : `confidence ${percent(fact.confidence)}`,
        counted(fact.passages.length, "sentence"),
      ),
    ),
    !fact.asserted && h(`p.warning.${standing(fact)}`, WARNINGS[standing(fact)]),
    fact.asserted &&
      rivals.length > 0 &&
      h("p.warning.doubted", "Another sentence denies or doubts this. See below."),
    passages(source, fact.passages),
    rivals.length > 0 &&
      section(
        "Said otherwise",
        rivals.length,
        longList(rivals, (rival) => factRow(rival)),
      ),
    source.correct && factActions(source, fact),
  );
}

function passage(source, found) {
  const { document: name, title, date, page, url, extractors } = found;
  const words = found.quote.map(({ text, part }) =>
    part ? h(`mark.${part}`, { title: part }, text) : text,
  );
  const quote = h("span.quote", words);
  const text = h("blockquote", found.before, quote, found.after);
  async function widen({ target }) {
    try {
      const { before, after } = await source.passage(found);
      fill(text, before, quote, after).scrollTop = quote.offsetTop - 80;
      text.tabIndex = 0;
      text.focus({ preventScroll: true });
      target.remove();
    } catch (error) {
      target.replaceWith(hint(error.message));
    }
  }
  const original = /^https?:\/\//.test(url) && [
    " · ",
    h("a", { href: url, target: "_blank" }, "original"),
  ];
  return h(
    "li",
    h(
      "div",
      h("p.source", title ?? name),
      h("p.aside", dotted(title && name, page && `p. ${page}`, date), original),
    ),
    text,
    extractors.length > 0 &&
      h("p.aside", found.resolved.map(reading), `Found by ${extractors.join(" and ")}.`),
    source.passage && h("button.link", { onclick: widen }, "Show in the document"),
  );
}

const reading = ({ written, read_as: name, kind }) =>
  kind === "inference"
    ? `${name} was inferred from “${written}” and the rest of the document. `
    : `“${written}” was read as ${name}. `;
