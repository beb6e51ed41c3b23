// Two lists: what is worth checking, and what has been corrected.

import { mergeDialog, opener, splitDialog } from "./correcting.js";
import { h, hint, longList, section } from "./dom.js";
import { entityLink, evidenceLink, factRow } from "./parts.js";
import { passageCard } from "./passages.js";
import { changed, documentAddress, entityAddress } from "./route.js";
import { correctionButton } from "./saving.js";
import { source } from "./sources.js";
import { shortened } from "./wording.js";

const [FIRST_ITEMS, MOST_ITEMS] = [20, 200];
const FACTS_SHOWN = 4;

export async function reviewPage({ more }) {
  const items = await source.review(more ? MOST_ITEMS : FIRST_ITEMS);
  const page = h(
    "div.sheet.narrow",
    h("h1", "Review"),
    hint(items.length ? "The most consequential questions come first." : "Nothing is in doubt."),
    items.map(question),
    items.length === FIRST_ITEMS && h("a", { href: changed({ more: 1 }) }, "Show more"),
  );
  return ["Review", page];
}

function question(item) {
  const names = item.arguments.aliases ?? item.entities.map(({ name }) => name);
  const sentence = (each) => passageCard({ ...each, quote: marking(each.quote, names) });
  const dismissal = item.answer === "yes" ? "No" : "Yes";
  const answers = [remedy(item), correctionButton(dismissal, "dismiss", { item_id: item.id })];
  return h(
    "article.item",
    h("h3", item.question),
    hint(item.description),
    h("ul.rows", item.sources.map(sentence)),
    h(
      "ul.rows",
      item.facts.slice(0, FACTS_SHOWN).map((fact) => factRow(fact)),
    ),
    h(
      "div.actions",
      h("div.main.actions.entities", item.entities.map(entityLink)),
      item.answer === "yes" ? answers : answers.reverse(),
    ),
  );
}

/** A sentence in pieces, with the longest of the names that it has marked. */
function marking(text, names) {
  const [name] = names.filter((each) => text.includes(each)).sort((a, b) => b.length - a.length);
  const pieces = name ? text.split(name) : [text];
  return pieces.flatMap((piece) => [{ text: name, part: "match" }, { text: piece }]).slice(1);
}

/** A merge or a split first shows what it would do. */
function remedy({ action, arguments: values, answer }) {
  const label = (what) => `${answer === "yes" ? "Yes" : "No"}, ${what}`;
  if (action === "merge")
    return opener(label("merge…"), async () =>
      mergeDialog(await source.entity(values.name), { id: values.other }),
    );
  if (action === "split")
    return opener(label("split…"), async () =>
      splitDialog(await source.entity(values.name), values),
    );
  return (
    ["reject", "undo"].includes(action) && correctionButton(label(`${action} it`), action, values)
  );
}

export async function correctionsPage() {
  const [made, undone] = await Promise.all([source.corrections(), source.corrections(1)]);
  const list = (title, some, ...button) => {
    const item = (each) => h("li", told(each), correctionButton(...button, { id: each.id }));
    return (
      some.length > 0 &&
      section(title, some.length, h("div.cards", longList(some.toReversed(), item, 50, title)))
    );
  };
  const none = "None yet. Correct an entity on its page, or a fact beside its sentences.";
  const page = h(
    "div.sheet.narrow",
    h("h1", "Corrections"),
    hint(made.length ? "The latest first. They hold through later ingests." : none),
    list("In force", made, "Undo", "undo"),
    list("Undone", undone, "Redo", "redo"),
  );
  return ["Corrections", page];
}

/** A correction as a sentence, with links to what it is about. */
function told({ parts, state, facts }) {
  const words = parts.map(({ text, entity, document }) => {
    const href = entity
      ? entityAddress({ id: entity, name: text })
      : document && documentAddress({ document });
    return href ? h("a", { href }, h("bdi", shortened(text))) : shortened(text, 300);
  });
  const idle = !["applied", "undone"].includes(state) && [h("span.badge.doubted", state), " "];
  const proof = facts.length > 0 && [" ", evidenceLink("a.proof", facts, "Show the fact", "fact")];
  return h("p.main", idle, words, proof);
}
