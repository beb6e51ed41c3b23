// A document's text, with its entities marked and a link after each sentence that states facts.

import { factDialog } from "./editing.js";
import { groupBy, h, hint, listSection } from "./dom.js";
import { entityLink, evidenceLink, factRow, row, toned, twoColumns } from "./parts.js";
import { dateline } from "./passages.js";
import { pinButton } from "./pins.js";
import { changed, entityAddress, go } from "./route.js";
import { source } from "./sources.js";
import { counted, headline, isNamed } from "./wording.js";

export async function documentPage({ name = "", at, to, fact: selected }, status) {
  const found = await source.document(name, at);
  const isShown = (fact) => fact.confidence >= status.default_confidence || fact.id === selected;
  const index = (items) => new Map(items.map((item) => [item.id, item]));
  const [entities, facts] = [
    index(found.entities.filter(isNamed)),
    index(found.facts.filter(isShown)),
  ];
  const mentions = found.mentions
    .map(([start, end, id]) => ({ start, end, entity: entities.get(id) }))
    .filter(({ entity }) => entity);
  const sentences = found.sentences.map(([start, end, ids]) => ({
    start,
    end,
    facts: ids.filter((id) => facts.has(id)),
    isTarget: start < Number(to) && Number(at ?? 0) < end,
  }));
  const text = h("article.text", markedText(found, sentences, mentions));

  const named = groupBy(mentions, ({ entity }) => entity.id).sort((a, b) => b.length - a.length);
  const entityRow = ([{ entity }, ...others]) =>
    row(entityLink(entity), null, h("span.aside", `${others.length + 1}×`), pinButton(entity));
  const inOrder = [...new Set(sentences.flatMap((each) => each.facts))].map((id) => facts.get(id));
  const page = twoColumns(
    [
      h("p.kind", "Document"),
      h("h1.long", headline(found)),
      h("p", dateline(found)),
      h("p.aside", name),
    ],
    h(
      "div.details.scrolls",
      listSection("Entities", named, entityRow),
      listSection("Facts", inOrder, (fact) => factRow(fact), 12),
    ),
    h("div.frame.scrolls", h("div.reading", otherPart(found, -1), text, otherPart(found, 1))),
    citing(text, found, mentions),
  );
  return [
    headline(found),
    page,
    () => text.querySelector(".target")?.scrollIntoView({ block: "center" }),
  ];
}

/** Offsets count code points. Of spans that overlap, the first is marked. */
function markedText({ text, start: first }, sentences, mentions) {
  const letters = [...text];
  const plain = (from, to) => letters.slice(from - first, to - first).join("");
  function cut(spans, from, to, mark, between) {
    const pieces = [];
    for (const span of spans) {
      if (span.start < from || span.end > to) continue;
      pieces.push(between(from, span.start), mark(span));
      from = span.end;
    }
    return [...pieces, between(from, to)];
  }
  function mention({ start, end, entity }) {
    // It is no link, since a browser will not begin a selection in one.
    const onclick = () => getSelection().isCollapsed && go(entityAddress(entity));
    return toned(h("span.named", { title: entity.name, onclick }, plain(start, end)), entity.type);
  }
  const words = (from, to) => cut(mentions, from, to, mention, plain);
  function sentence({ start, end, facts, isTarget }) {
    const element = h("span.sentence", words(start, end));
    element.classList.toggle("target", isTarget);
    if (facts.length) {
      // The style writes the number, which must not become part of a selection.
      const link = evidenceLink("a.cite", facts, `Show ${counted(facts.length, "fact")}`);
      link.dataset.count = facts.length;
      element.append(link);
    }
    return element;
  }
  return cut(sentences, first, first + letters.length, sentence, words);
}

/** A long document comes in parts. The server centres one on `at`. */
function otherPart({ start, text, length }, side) {
  const size = [...text].length;
  if (side < 0 ? start === 0 : start + size >= length) return null;
  const at = Math.max(0, Math.round(start + size / 2 + 0.95 * side * size));
  return h(
    "p",
    h("a", { href: changed({ at, to: null }) }, side < 0 ? "Earlier text" : "Later text"),
  );
}

/** The bar under the text, where selected words start a fact that cites them. */
function citing(text, found, mentions) {
  const prompt = hint("Select the words that state a fact to add it.");
  const button = h(
    "button.primary",
    { hidden: true, onclick: add },
    "Add a fact from these words…",
  );
  function selection() {
    const range = getSelection().rangeCount > 0 && getSelection().getRangeAt(0);
    if (!range || !text.contains(range.startContainer)) return null;
    const [before, inside] = [new Range(), range.cloneRange()];
    before.selectNodeContents(text);
    before.setEnd(range.startContainer, range.startOffset);
    if (!text.contains(range.endContainer)) inside.setEndAfter(text); // as after a triple click
    const [start, quote] = [found.start + [...`${before}`].length, `${inside}`];
    return quote.trim() ? { start, end: start + [...quote].length, quote: quote.trim() } : null;
  }
  function add() {
    const { start, end, quote } = selection();
    const inside = mentions.filter((each) => each.start < end && start < each.end);
    const [subject, object] = new Set(inside.map(({ entity }) => entity));
    // The first place with these words gets cited, so words that recur need their whole sentences.
    const own = found.sentences.filter(([from, to]) => from < end && start < to);
    const span = [own[0]?.[0] ?? start, own.at(-1)?.[1] ?? end].map((at) => at - found.start);
    const recurs = found.text.split(quote).length > 2 || found.start > 0;
    const cited = recurs ? [...found.text].slice(...span).join("") : quote;
    factDialog({ subject, object }, { cite: found.document, quote: cited });
  }
  function onselectionchange() {
    if (!text.isConnected)
      return document.removeEventListener("selectionchange", onselectionchange);
    prompt.hidden = !(button.hidden = !selection());
  }
  document.addEventListener("selectionchange", onselectionchange);
  return h("div.legend.citing", prompt, button);
}
