// The dialog that adds a fact, or changes one.

import { dialog, field, menu } from "./dialog.js";
import { h, hint } from "./dom.js";
import { changed } from "./route.js";
import { correct } from "./saving.js";
import { searchField } from "./search.js";
import { source } from "./sources.js";
import { relationWords, shortened } from "./wording.js";

const DATE = { pattern: "\\d{4}(-\\d\\d){0,2}", placeholder: "2019 or 2019-05-03" };
const USUAL = "As the relation has it";

/** `fact` is one to change if it has an id, and else what is known of a new one. */
export async function factDialog(fact, citation = {}) {
  const { types, relations } = await source.schema();
  const wordsOf = (relation) =>
    relations.includes(relation) ? relationWords({ relation }) : relation;
  const ends = {
    subject: endField("subject", fact, types),
    object: endField("object", fact, types),
  };
  const input = (name, value, attributes) => h("input", { name, value, ...attributes });
  const { role, start, end } = fact.qualifiers ?? {};
  const content = [
    citation.quote && h("blockquote", h("span.quote", shortened(citation.quote, 400))),
    ends.subject.element,
    field(
      "Relation",
      input("relation", wordsOf(fact.relation), { list: "relations", required: true }),
    ),
    h(
      "datalist",
      { id: "relations" },
      relations.map((each) => h("option", wordsOf(each))),
    ),
    ends.object.element,
    field("Role", input("role", role)),
    h(
      "div.pair",
      field("From", input("start", start, DATE)),
      field("Until", input("end", end, DATE)),
    ),
    hint(`It will be shown as a user's own${fact.id ? ", and keeps its sentences" : ""}.`),
  ];
  const was = {
    relation: fact.relation,
    role,
    start,
    end,
    subject: fact.subject?.id,
    object: fact.object?.id,
  };
  dialog(fact.id ? "Edit the fact" : "Add a fact", content, "Save", async (form) => {
    const typed = (name) => form.get(name).trim();
    const values = {
      ...Object.fromEntries(["role", "start", "end"].map((name) => [name, typed(name)])),
      relation: relations.find((each) => wordsOf(each) === typed("relation")) ?? typed("relation"),
      ...ends.subject.values(),
      ...ends.object.values(),
    };
    const changes = Object.entries(values).filter(
      ([key, value]) => value !== ((fact.id && was[key]) ?? ""),
    );
    const rest = fact.id ? { fact_id: fact.id } : citation;
    await correct(fact.id ? "edit" : "add", { ...Object.fromEntries(changes), ...rest }, (made) =>
      changed({ fact: made.facts[0] }),
    );
  });
}

/** A chosen entity goes by its id. A name that is only typed may be new, and can be given a type. */
function endField(part, fact, types) {
  let entity = fact[part];
  const label = part === "subject" ? "Subject" : "Object";
  const search = searchField(source.search, label, (chosen) => show((entity = chosen)));
  const input = search.querySelector("input");
  const type = menu({ "aria-label": `Type of a new ${part}`, title: "Its type, if it is new" }, [
    USUAL,
    ...types,
  ]);
  function show(chosen) {
    if (chosen) input.value = chosen.name;
    type.hidden = Boolean(chosen) || !input.value;
  }
  input.required = true;
  input.placeholder = "A name";
  input.addEventListener("input", () => show((entity = null)));
  show(entity);
  return {
    element: h("div.field", h("span", label), h("div.line", search, type)),
    values: () => ({
      [part]: entity?.id ?? input.value.trim(),
      [`${part}_type`]: entity || type.value === USUAL ? "" : type.value,
    }),
  };
}
