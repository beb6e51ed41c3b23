// Buttons and dialogs that correct the graph.

import { byId, fill, h, hint, longList } from "./dom.js";
import { changed, entityAddress, refresh, route } from "./route.js";
import { describe, searchField } from "./search.js";
import { isNamed } from "./wording.js";

const TOAST_MS = 12_000;
let timer;

export function entityActions(source, entity) {
  if (!isNamed(entity)) return null;
  const button = (label, open) => h("button", { onclick: () => open(source, entity) }, label);
  return h(
    "div.actions",
    button("Rename…", renameDialog),
    button("Merge…", mergeDialog),
    button("Split…", splitDialog),
  );
}

export function factActions(source, fact) {
  const values = { fact_id: fact.id };
  return h(
    "div.actions",
    fact.confirmed_by
      ? correctionButton(source, "Undo confirmation", "undo", { id: fact.confirmed_by })
      : correctionButton(source, "Confirm", "confirm", values),
    correctionButton(source, "Reject", "reject", values, () => changed({ fact: null })),
    !fact.confirmed_by && h("span.aside", "Is this what the text says?"),
  );
}

export function correctionButton(source, label, action, values, next) {
  async function onclick({ target }) {
    target.disabled = true;
    await correct(source, action, values, next).catch((error) =>
      toast(`Nothing was changed: ${error.message}`),
    );
    target.disabled = false;
  }
  return h("button", { onclick }, label);
}

/** `next` gives the address to show afterwards, since a correction can change ids. */
async function correct(source, action, values, next = () => location.hash) {
  const before = location.hash;
  const { id, description } = await source.correct(action, values);
  source.forget();
  history.replaceState(null, "", (await next()) || "#/");
  refresh(true);
  if (action === "undo") return toast(`Undone: ${description}`);
  const undo = correctionButton(source, "Undo", "undo", { id }, () => before);
  undo.className = "link";
  toast(`Saved: ${description}`, undo);
}

function toast(...content) {
  fill(byId("toast"), content).hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (byId("toast").hidden = true), TOAST_MS);
}

/** What has one of the old ids, or else the only entity that has the name. */
async function heir(source, ...former) {
  const [{ id, name }] = former;
  const same = await Promise.any(former.map((each) => source.entity(each.id))).catch(() => null);
  const bearers = same
    ? [same]
    : (await source.search(name)).filter((entity) => entity.name === name);
  return entityAddress(bearers.length === 1 ? bearers[0] : { id, name });
}

function renameDialog(source, { id, name }) {
  const input = h("input", { value: name, required: true, "aria-label": "New name" });
  const newName = () => input.value.trim();
  const content = [hint("The old name stays as an alias."), input];
  dialog(`Rename ${name}`, content, "Rename", () =>
    correct(source, "rename", { name: id, new_name: newName() }, () =>
      heir(source, { id, name: newName() }),
    ),
  );
  input.select();
}

function mergeDialog(source, entity) {
  let other = null;
  const chosen = h("p", { role: "status" });
  const others = async (text) => (await source.search(text)).filter(({ id }) => id !== entity.id);
  const field = searchField(others, "Search for the other", (found) => {
    other = found;
    fill(chosen, h("b", found.name), ` (${describe(found)}) and ${entity.name} become one.`);
    submit.focus();
  });
  const content = [hint("For one entity that the graph has twice."), field, chosen];
  const submit = dialog(`Merge with ${entity.name}`, content, "Merge", async () => {
    if (!other) throw new Error("Choose the other entity first.");
    await correct(source, "merge", { name: entity.id, other: other.id }, () =>
      heir(source, entity, other),
    );
  });
}

export function splitDialog(source, entity) {
  const box = (name) => (value) =>
    h("li", h("label", h("input", { type: "checkbox", name, value }), " ", value));
  const choices = (title, name, values) =>
    values.length > 0 && h("div", h("h2", title), longList(values, box(name), 100));
  const content = [
    hint(
      "Tick the names or the documents that mean someone or something else. " +
        "With both, only those names in those documents move.",
    ),
    choices("Names", "aliases", entity.aliases),
    choices("Documents", "documents", entity.documents),
  ];
  dialog(`Split ${entity.name}`, content, "Split", async (form) => {
    const [documents, aliases] = [form.getAll("documents"), form.getAll("aliases")];
    if (!documents.length && !aliases.length) throw new Error("Tick at least one.");
    const next = route().page === "entity" ? () => heir(source, entity) : undefined;
    await correct(source, "split", { name: entity.id, documents, aliases }, next);
  });
}

/** Stays open, with the reason, if `act` fails. Returns its main button. */
function dialog(title, content, label, act) {
  const problem = h("p.error", { role: "alert" });
  const submit = h("button.primary", label);
  const cancel = h("button", { type: "button", onclick: () => element.close() }, "Cancel");
  async function onsubmit(event) {
    event.preventDefault();
    submit.disabled = true;
    await act(new FormData(event.target)).then(
      () => element.close(),
      (error) => fill(problem, error.message),
    );
    submit.disabled = false;
  }
  const form = h(
    "form",
    { onsubmit },
    h("h1", title),
    content,
    problem,
    h("div.actions", cancel, submit),
  );
  const element = h("dialog", { "aria-label": title, onclose: () => element.remove() }, form);
  document.body.append(element);
  element.showModal();
  return submit;
}
