// A search field that suggests entities as one types.

import { fill, h, latestOnly } from "./dom.js";
import { nameOf, typeDot } from "./parts.js";
import { snippet } from "./passages.js";
import { counted, day, dotted, headline, shortened } from "./wording.js";

let fields = 0;

/** With `onWords`, the last suggestion is to look for the words in sentences. */
export function searchField(search, label, onChoice, onWords) {
  const id = `suggestions-${++fields}`;
  const list = h("ul.suggestions", {
    id,
    role: "listbox",
    hidden: true,
    tabindex: -1,
    "aria-label": label,
  });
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
    onfocus: () => onWords && (pending = suggest()),
    onblur: () => show(null),
    onkeydown: press,
  });
  const latest = latestOnly();
  let [choices, active, pending] = [[], 0, null];

  function suggest() {
    const text = input.value.trim();
    const answer = text ? search(text).catch((error) => error) : null;
    return latest(answer, (result) => document.activeElement === input && show(result));
  }

  /** `result` is a list of entities, an error, or null to close the list. */
  function show(result) {
    const entities = Array.isArray(result) ? result : [];
    const words = input.value.trim();
    const quoted = `“${shortened(words, 60)}”`;
    choices = entities.map((entity) => [
      () => onChoice(entity),
      h("span.entity", typeDot(entity), nameOf(entity)),
      describe(entity),
    ]);
    if (result && onWords) choices.push([() => onWords(words), `Find sentences with ${quoted}`]);
    const nothing =
      !entities.length && h("li.hint", result?.message ?? `No name matches ${quoted}.`);
    fill(list, nothing, choices.map(option)).hidden = !result;
    input.setAttribute("aria-expanded", String(!list.hidden));
    activate(0);
  }

  function option([act, ...content], n) {
    const onmousedown = (event) => event.preventDefault(); // keeps the focus in the field
    const attributes = {
      id: `${id}-${n}`,
      role: "option",
      onmousedown,
      onclick: () => choose(act),
    };
    return h(content.length > 1 ? "li" : "li.words", attributes, content);
  }

  function activate(n) {
    active = n;
    const options = list.querySelectorAll("[role=option]");
    options.forEach((item, m) => item.setAttribute("aria-selected", String(m === n)));
    input.setAttribute("aria-activedescendant", options[n]?.id ?? "");
    options[n]?.scrollIntoView({ block: "nearest" });
  }

  function choose(act) {
    input.value = "";
    show(null);
    if (onWords) input.blur(); // the reader moves on to another page
    act();
  }

  async function press(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && choices.length) {
      event.preventDefault();
      activate((active + step + choices.length) % choices.length);
    } else if (event.key === "Enter" && !event.isComposing) {
      event.preventDefault();
      await pending; // a quick typist is ahead of the list
      if (choices.length) choose(choices[active][0]);
    } else if (event.key === "Escape" && !list.hidden) {
      event.preventDefault(); // or a dialog would close too
      show(null);
    }
  }

  return h("div.search", input, list);
}

/** What tells namesakes apart. */
export function describe({ type, documents, first }) {
  return [
    h("span.aside", dotted(type, documents > 1 && counted(documents, "document"))),
    first && h("span.aside.whence", dotted(headline(first), day(first.date))),
    first && snippet(first),
  ];
}
