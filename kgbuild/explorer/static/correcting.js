// Buttons and dialogs that correct an entity or judge a fact.

import { dialog, field, menu, toast } from "./dialog.js";
import { fill, h, hint, latestOnly, longList } from "./dom.js";
import { factDialog } from "./editing.js";
import { nameOf, typeDot } from "./parts.js";
import { firstMentions, newestFirst, snippet } from "./passages.js";
import { changed } from "./route.js";
import { correct, correctionButton, toResult } from "./saving.js";
import { searchField } from "./search.js";
import { source } from "./sources.js";
import {
  counted,
  day,
  hasWords,
  headline,
  isNamed,
  isOwn,
  otherNames,
  shortened,
} from "./wording.js";

const MENTIONS = 200; // of one document

export function opener(label, open) {
  return h("button", { onclick: () => open().catch((error) => toast(error.message)) }, label);
}

export function entityActions(entity) {
  const dialogs = {
    "Add a fact…": (subject) => factDialog({ subject }),
    ...(isNamed(entity) && {
      "Rename…": renameDialog,
      "Change type…": retypeDialog,
      "Merge…": mergeDialog,
      "Split…": splitDialog,
    }),
    "Remove…": removeDialog,
  };
  const buttons = Object.entries(dialogs).map(([label, open]) => opener(label, () => open(entity)));
  const list = h(
    "div.menu",
    { id: "mending", popover: true, onclick: () => list.hidePopover() },
    buttons,
  );
  function onclick({ target }) {
    const { left, bottom } = target.getBoundingClientRect();
    list.style.inset = `${bottom + 4}px auto auto ${Math.min(left, innerWidth - 170)}px`;
  }
  return [h("button", { popovertarget: "mending", onclick }, "Correct ▾"), list];
}

export function factActions(fact) {
  const values = { fact_id: fact.id };
  const closed = () => changed({});
  const edit = opener("Edit…", () => factDialog(fact));
  if (isOwn(fact))
    return h(
      "div.actions",
      edit,
      correctionButton("Withdraw", "undo", { id: fact.id.slice(0, 10) }, closed),
    );
  return h(
    "div.actions",
    fact.confirmed_by
      ? correctionButton("Undo confirmation", "undo", { id: fact.confirmed_by })
      : correctionButton("Confirm", "confirm", values),
    correctionButton("Reject", "reject", values, closed),
    edit,
    !fact.confirmed_by && h("span.aside", "Is this what the text says?"),
  );
}

async function typeField(chosen) {
  const types = (await source.schema()).types.filter((type) => isNamed({ type }));
  return field("Type", menu({ name: "type" }, types, chosen));
}

async function renameDialog(entity) {
  const input = h("input", { value: entity.name, required: true });
  const content = [field("New name", input), hint("The old name stays as an alias.")];
  dialog(["Rename ", nameOf(entity)], content, "Rename", () =>
    correct("rename", { name: entity.id, new_name: input.value.trim() }, toResult),
  );
  input.select();
}

async function retypeDialog(entity) {
  dialog(["What is ", nameOf(entity), "?"], await typeField(entity.type), "Change type", (form) =>
    correct("retype", { name: entity.id, type: form.get("type") }, toResult),
  );
}

async function removeDialog(entity) {
  const facts = counted(entity.facts.length, "fact");
  const content = hint(
    `It leaves the graph with its ${facts}. The documents stay, and you can undo this.`,
  );
  dialog(["Remove ", nameOf(entity), "?"], content, "Remove", () =>
    correct("discard", { name: entity.id }, () => "#/"),
  );
}

/** Shows what the merge would give, and lets the user choose the name and the type. */
export async function mergeDialog(entity, other) {
  const [result, latest] = [h("div.result"), latestOnly()];
  function choose(chosen) {
    other = chosen;
    const shown = source
      .correct("preview_merge", { name: entity.id, other: other.id })
      .then(preview);
    return latest(
      shown.catch((error) => h("p.error", error.message)),
      (content) => fill(result, content),
    );
  }
  const others = async (text) => (await source.search(text)).filter(({ id }) => id !== entity.id);
  const search = !other && searchField(others, "Search for the other", choose);
  if (other) await choose(other);
  dialog(["Merge ", nameOf(entity), " with…"], [search, result], "Merge", async (form) => {
    if (!form.has("new_name")) throw new Error("Choose the other entity first.");
    const values = { name: entity.id, other: other.id, ...Object.fromEntries(form) };
    await correct("merge", values, toResult);
  });
}

async function preview({ name, type, warning, kept, other, facts }) {
  const input = h("input", { name: "new_name", value: name, required: true });
  function side(entity) {
    const aliases = otherNames(entity);
    const onclick = () => (input.value = entity.name);
    return h(
      "li",
      h("p.entity", typeDot(entity), nameOf(entity)),
      h("p.aside", `${entity.type} · ${counted(entity.documents.length, "document")}`),
      aliases.length > 0 && h("p.aside", shortened(`Also ${aliases.join(", ")}`, 140)),
      entity.documents.length > 0 && firstMentions(entity)({ document: entity.documents[0] }),
      h("button.link", { type: "button", onclick }, "Use this name"),
    );
  }
  return [
    h("ul.pair.sides", side(kept), side(other)),
    hint(nameOf(other), ` brings along ${counted(facts, "fact")}, and all its names.`),
    warning && h("p.warning.doubted", warning),
    h("div.pair", field("Name of the result", input), await typeField(type)),
  ];
}

/** `ticked` has the `documents` and `aliases` that review suggests. */
export async function splitDialog(entity, ticked = {}) {
  const chosen = {
    documents: new Set(ticked.documents),
    aliases: new Set(ticked.aliases),
    quotes: new Set(),
  };
  function box(kind, value, ...label) {
    const onchange = ({ target }) => chosen[kind][target.checked ? "add" : "delete"](value);
    const input = h("input", { type: "checkbox", checked: chosen[kind].has(value), onchange });
    return h("label.choice", input, h("span.main", label));
  }
  const mention = firstMentions(entity);
  function documentRow(each) {
    async function onclick({ target }) {
      const found = await source.mentions(entity.id, each.document, MENTIONS);
      target.replaceWith(
        h(
          "div.sentences",
          found.map((one) => box("quotes", one, snippet(one))),
        ),
      );
    }
    const label = [
      h("span.source", headline(each)),
      " ",
      h("span.aside", day(each.date)),
      mention(each),
    ];
    const some = h("button.link", { type: "button", onclick }, "Only some sentences…");
    return h("li", box("documents", each.document, label), some);
  }
  const isTicked = ({ document }) => chosen.documents.has(document);
  const documents = newestFirst(entity.documents).sort((a, b) => isTicked(b) - isTicked(a));
  const list = h("div.choices");
  function show(words = "") {
    const matches = hasWords(words);
    fill(
      list,
      longList(
        documents.filter((each) => matches(headline(each))),
        documentRow,
        20,
      ),
    );
  }
  show();
  const filter = {
    type: "search",
    placeholder: "Filter by headline",
    oninput: ({ target }) => show(target.value),
  };
  const aliases = [...new Set([...chosen.aliases, ...otherNames(entity)])];
  const content = [
    hint(
      "Tick what means someone or something else. With both, only those names in those documents move. The rest keeps its name.",
    ),
    aliases.length > 0 &&
      h(
        "div",
        h("h2", "Names"),
        h(
          "div.names",
          aliases.map((alias) => box("aliases", alias, shortened(alias))),
        ),
      ),
    h(
      "div",
      h("div.line", h("h2.main", "Documents"), documents.length > 5 && h("input", filter)),
      list,
    ),
    h(
      "div.pair",
      field(
        "Name of the new entity",
        h("input", { name: "new_name", value: ticked.aliases?.[0], required: true }),
      ),
      await typeField(entity.type),
    ),
  ];
  dialog(["Split ", nameOf(entity)], content, "Split", async (form) => {
    const [whole, aliases, sentences] = Object.values(chosen).map((each) => [...each]);
    if (!whole.length && !aliases.length && !sentences.length)
      throw new Error("Tick at least one.");
    const documents = [...new Set([...whole, ...sentences.map(({ document }) => document)])];
    if (sentences.length && documents.length > 1)
      throw new Error("Single sentences are split off one document at a time.");
    const quotes = sentences.map(({ quote }) => quote.map(({ text }) => text).join(""));
    const values = { name: entity.id, documents, aliases, quotes, ...Object.fromEntries(form) };
    await correct("split", values, toResult);
  });
}
