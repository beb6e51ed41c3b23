// Which facts an entity's page shows, and the controls that choose them.

import { fill, groupBy, h } from "./dom.js";
import { otherEnd } from "./ranking.js";
import { changed, go, route } from "./route.js";
import { inSchema } from "./verbs.js";
import { details, hasWords, percent, relationWords, sentence } from "./wording.js";

const YEAR = "(?!0000)\\d{4}";
const TYPING_MS = 150;

export const NO_FILTERS = {
  confidence: "0",
  ...Object.fromEntries(
    ["relation", "type", "year", "asserted", "words", "skip"].map((key) => [key]),
  ),
};

export function chosenFilters(defaultConfidence) {
  const { confidence, relation, type, year, asserted, words } = route();
  return {
    confidence: confidence && confidence >= 0 ? Number(confidence) : defaultConfidence,
    relation,
    type,
    year: new RegExp(`^${YEAR}$`).test(year) ? Number(year) : null,
    assertedOnly: Boolean(asserted),
    words: words?.trim(),
  };
}

export function filtered(entity, { confidence, relation, type, year, assertedOnly, words }) {
  const matches = hasWords(words ?? "");
  return entity.facts.filter(
    (fact) =>
      fact.confidence >= confidence &&
      (!relation || fact.relation === relation) &&
      (!type || otherEnd(fact, entity).type === type) &&
      (!assertedOnly || fact.asserted) &&
      (!year || covers(fact, year)) &&
      (!words ||
        matches(`${sentence(fact)} ${fact.relation} ${fact.written ?? ""} ${details(fact)}`)),
  );
}

/** The first and last years in which a fact is known to have held, or is dated. Null if undated. */
export function yearsOf({ bounds, date, qualifiers: { start, end, ended } }) {
  if (bounds?.known_from) return [parseInt(bounds.known_from), parseInt(bounds.known_until)];
  if (!date) return null;
  return [parseInt(date), start && !end && !ended && !bounds ? Infinity : parseInt(end ?? date)];
}

function covers(fact, year) {
  const [first, last] = yearsOf(fact) ?? [];
  return first <= year && year <= last;
}

/** Returns the field for words, the other controls, and a function that makes them show filters. */
export function filterBar(entity) {
  const choose = (key, value, control = key) => go(changed({ [key]: value, skip: null }), control);
  let timer;
  const words = h("input.words", {
    type: "search",
    placeholder: "Filter by words",
    "aria-label": "Filter by words",
    oninput() {
      clearTimeout(timer);
      timer = setTimeout(() => words.isConnected && choose("words", words.value), TYPING_MS);
    },
  });
  const shown = h("output");
  const confidence = h("input", {
    type: "range",
    max: 1,
    step: 0.05,
    oninput: () => (shown.value = percent(confidence.value)),
    onchange: () => choose("confidence", confidence.value),
  });
  const [relation, type] = ["relation", "type"].map((key) =>
    h("select", { onchange: ({ target }) => choose(key, target.value) }),
  );
  const problem = h("span.error", { role: "alert" });
  const year = h("input.year", {
    inputmode: "numeric",
    maxlength: 4,
    pattern: YEAR,
    placeholder: "Any",
    oninput() {
      const isWrong = !year.validity.valid && /\D|0000/.test(year.value);
      fill(problem, isWrong && "Type a year, such as 2019.");
      if (year.validity.valid) choose("year", year.value);
    },
  });
  const asserted = h("input", {
    type: "checkbox",
    onchange: () => choose("asserted", asserted.checked && "1", null),
  });
  const bar = h(
    "div.filters",
    { role: "group", "aria-label": "Filters" },
    h("label", "Confidence", confidence, shown),
    h("label", "Relation", relation),
    h("label", "Type", type),
    h("label", "Year", year),
    h("label", asserted, "Asserted only"),
    problem,
  );

  /** Each option counts what it would show, given the other filters. */
  function offer(menu, filters, key, valueOf, labelOf) {
    const groups = groupBy(filtered(entity, { ...filters, [key]: null }), valueOf)
      .map((group) => ({ value: valueOf(group[0]), label: labelOf(group[0]), size: group.length }))
      .sort((a, b) => inSchema(b.value) - inSchema(a.value) || b.size - a.size);
    const chosen = filters[key] ?? "";
    if (chosen && !groups.some(({ value }) => value === chosen)) {
      const example = entity.facts.find((fact) => valueOf(fact) === chosen);
      groups.unshift({ value: chosen, label: example ? labelOf(example) : chosen, size: 0 });
    }
    const options = groups.map(({ value, label, size }) =>
      h("option", { value }, `${label} (${size})`),
    );
    fill(menu, h("option", { value: "" }, "All"), options).value = chosen;
  }

  function update(filters) {
    const typeOf = (fact) => otherEnd(fact, entity).type;
    offer(relation, filters, "relation", (fact) => fact.relation, relationWords);
    offer(type, filters, "type", typeOf, typeOf);
    confidence.value = filters.confidence;
    shown.value = percent(filters.confidence);
    year.value = filters.year ? route().year : "";
    asserted.checked = filters.assertedOnly;
    fill(problem);
    // What has been typed since the address changed must stay.
    if (document.activeElement !== words || history.state?.control !== "words")
      words.value = route().words ?? "";
  }
  return [words, bar, update];
}
