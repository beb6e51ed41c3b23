// A search field that suggests entities as one types.

import { fill, h, latestOnly } from "./dom.js";
import { typeDot } from "./parts.js";
import { dotted } from "./wording.js";

let fields = 0;

export function searchField(search, label, onChoice) {
  const id = `suggestions-${++fields}`;
  const list = h("ul.suggestions", { id, role: "listbox", hidden: true, "aria-label": label });
  const input = h("input", {
    type: "search",
    role: "combobox",
    placeholder: label,
    autocomplete: "off",
    spellcheck: "false",
    "aria-label": label,
    "aria-controls": id,
    "aria-expanded": "false",
    oninput: () => (pending = suggest()),
    onfocus: () => (pending = suggest()),
    onblur: () => show(null),
    onkeydown: press,
  });
  const latest = latestOnly();
  let [found, active, pending] = [[], 0, null];

  function suggest() {
    const text = input.value.trim();
    const answer = text ? search(text).catch((error) => error) : null;
    return latest(answer, (result) => document.activeElement === input && show(result));
  }

  /** `result` is a list of entities, an error, or null to close the list. */
  function show(result) {
    found = Array.isArray(result) ? result : [];
    const nothing = result?.message ?? `No name matches “${input.value.trim()}”.`;
    fill(list, found.length ? found.map(option) : h("li.hint", nothing));
    list.hidden = !result;
    input.setAttribute("aria-expanded", String(!list.hidden));
    activate(0);
  }

  function option(entity, n) {
    const onmousedown = (event) => event.preventDefault(); // keeps the focus in the field
    return h(
      "li",
      { id: `${id}-${n}`, role: "option", onmousedown, onclick: () => choose(entity) },
      h("span.entity", typeDot(entity), entity.name),
      h("span.aside", describe(entity)),
    );
  }

  function activate(n) {
    active = n;
    [...list.children].forEach((item, m) => item.setAttribute("aria-selected", String(m === n)));
    input.setAttribute("aria-activedescendant", found.length ? `${id}-${n}` : "");
    list.children[n].scrollIntoView({ block: "nearest" });
  }

  function choose(entity) {
    input.value = "";
    input.blur();
    onChoice(entity);
  }

  async function press(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && found.length) {
      event.preventDefault();
      activate((active + step + found.length) % found.length);
    } else if (event.key === "Enter" && !event.isComposing) {
      event.preventDefault();
      await pending; // a quick typist is ahead of the list
      if (found.length) choose(found[active]);
    } else if (event.key === "Escape") {
      input.blur();
    }
  }

  return h("div.search", input, list);
}

/** What tells namesakes apart. */
export function describe({ type, documents, first_document: first }) {
  const more = documents > 1 ? ` and ${(documents - 1).toLocaleString("en")} more` : "";
  return dotted(type, first && `in ${first.split("/").at(-1)}${more}`);
}
