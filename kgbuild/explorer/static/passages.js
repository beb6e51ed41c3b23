// Sentences with their sources. A document goes by its headline and date, never by its id.

import { fill, h, hint, longList } from "./dom.js";
import { documentAddress } from "./route.js";
import { source } from "./sources.js";
import { day, dotted, headline } from "./wording.js";

const LEAD_IN = 60; // characters before the marked words, where there is room for two lines only

const marked = (pieces) =>
  pieces.map(({ text, part }) => (part ? h(`mark.${part}`, { title: part }, text) : text));

/** A sentence that is cut to begin near its first marked words. */
export function snippet({ quote: [first, ...rest] }) {
  const isLong = !first.part && rest.length > 0 && first.text.length > LEAD_IN;
  const text = isLong ? `…${first.text.slice(-LEAD_IN).replace(/^\S*/, "")}` : first.text;
  return h("span.snippet", marked([{ ...first, text }, ...rest]));
}

export function documentLink(place, factId) {
  const href = source.live && documentAddress(place, factId);
  return h(href ? "a.source" : "span.source", { href, title: place.document }, headline(place));
}

export function dateline({ date, page, url }) {
  const original =
    /^https?:\/\//.test(url) && h("a.original", { href: url, target: "_blank" }, "original");
  const words = dotted(day(date), page && `p. ${page}`);
  return h("span.aside", words, " ", original);
}

/** `further` goes below the sentence. */
export function passageCard(passage, factId, ...further) {
  const { before, quote, after } = passage;
  return h(
    "li.passage",
    h("p", documentLink(passage, factId), " ", dateline(passage)),
    h(
      "blockquote",
      before,
      h(factId && (before || after) ? "span.quote" : "span.whole", marked(quote)),
      after,
    ),
    further,
  );
}

/** The rows of an answer, or else the reason that it has none, and the sentences that came close. */
export function answerList({ rows, reason, near }, card) {
  if (rows.length) return longList(rows, card, 25, "answer");
  return [
    hint(reason),
    h(
      "ul.rows",
      near.map((each) => passageCard(each)),
    ),
  ];
}

/** Makes places for an entity's first sentence in a document. One request fills a list's rows. */
export function firstMentions(entity) {
  let waiting = new Map();
  async function fillAll() {
    const places = waiting;
    waiting = new Map();
    const found = await source.mentions(entity.id, [...places.keys()]).catch(() => []);
    for (const each of found.filter(({ document }) => places.has(document))) {
      const place = fill(places.get(each.document), snippet(each));
      place.closest("li")?.querySelector("a.source")?.setAttribute("href", documentAddress(each));
    }
  }
  return ({ document }) => {
    if (!waiting.size) queueMicrotask(fillAll);
    return waiting.set(document, h("span.mention")).get(document);
  };
}

export const newestFirst = (documents) =>
  documents.toSorted((a, b) => (b.date ?? "").localeCompare(a.date ?? ""));
