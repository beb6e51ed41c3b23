// The first page: how much the graph holds, and where to begin.

import { h, hint, notice, section } from "./dom.js";
import { nameOf, typeDot } from "./parts.js";
import { entityAddress } from "./route.js";
import { source } from "./sources.js";
import { counted } from "./wording.js";

const GROUPS = { Person: "People", Organization: "Organisations", Location: "Places" };

export async function homePage() {
  const { title, counts, prominent } = await source.overview();
  if (!counts.entities) {
    const how = hint("Add documents with ", h("code", "kgbuild ingest FOLDER"), ".");
    return [title, notice("This graph is empty", how)];
  }
  const facts = counted(counts.facts, "fact");
  const entities = counted(counts.named, "named entity", "named entities");
  const own = prominent
    .map(({ type }) => type)
    .filter((type) => !["Event", "Object"].includes(type));
  const groups = [...new Set([...Object.keys(GROUPS), ...own])].map((type) => {
    const heading = GROUPS[type] ?? type;
    const members = prominent.filter((entity) => entity.type === type).slice(0, 10);
    return members.length > 0 && section(heading, null, h("ul.cards", members.map(card)));
  });
  const page = h(
    "div.sheet",
    h("h1", title),
    h("p.lead", `${facts} about ${entities}, from ${counted(counts.documents, "document")}.`),
    hint("Search for a name or for words, or begin with one of the most mentioned."),
    h("div.columns", groups),
  );
  return [title, page];
}

function card(entity) {
  return h(
    "li",
    h(
      "a",
      { href: entityAddress(entity) },
      h("span.entity", typeDot(entity), nameOf(entity)),
      h("span.aside", counted(entity.documents, "document")),
    ),
  );
}
