// Which facts an entity's page shows, and the controls that choose them.

import { groupBy, h } from "./dom.js";
import { changed, replace, route } from "./route.js";
import { inSchema, percent, relationWords } from "./wording.js";

export const NO_FILTERS = { confidence: "0", relation: null, type: null, year: null, asserted: null };

export function chosenFilters(defaultConfidence) {
  const { confidence, relation, type, year, asserted } = route();
  return {
    confidence: confidence && confidence >= 0 ? Number(confidence) : defaultConfidence,
    relation,
    type,
    year: /^\d{4}$/.test(year) ? Number(year) : null,
    assertedOnly: Boolean(asserted),
  };
}

export function passes(fact, { confidence, relation, type, year, assertedOnly }) {
  return (
    fact.confidence >= confidence &&
    (!relation || fact.relation === relation) &&
    (!type || fact.subject.type === type || fact.object.type === type) &&
    (!assertedOnly || fact.asserted) &&
    (!year || covers(fact, year))
  );
}

/** Whether the fact is known to have held in that year, or is dated in it. */
function covers({ bounds, qualifiers: { start, end, time, ended }, object }, year) {
  if (bounds) return parseInt(bounds.known_from) <= year && year <= parseInt(bounds.known_until);
  const dates = [start, end, time, object.type === "Time" && object.name];
  const years = dates.filter((date) => /^\d{4}/.test(date)).map((date) => parseInt(date));
  return Math.min(...years) <= year && ((start && !end && !ended) || year <= Math.max(...years));
}

/** Returns the bar, and a function that makes it show the given filters. */
export function filterBar(facts) {
  const choose = (changes) => replace(changed({ ...changes, skip: null }));
  const shown = h("output");
  const confidence = h("input", {
    type: "range",
    max: 1,
    step: 0.05,
    oninput: () => (shown.value = percent(confidence.value)),
    onchange: () => choose({ confidence: confidence.value }),
  });
  const relation = h(
    "select",
    { onchange: () => choose({ relation: relation.value }) },
    h("option", { value: "" }, "All"),
    relationOptions(facts),
  );
  const types = new Set(facts.flatMap((fact) => [fact.subject.type, fact.object.type]));
  const type = h(
    "select",
    { onchange: () => choose({ type: type.value }) },
    h("option", { value: "" }, "All"),
    [...types].sort().map((value) => h("option", { value }, value)),
  );
  const year = h("input.year", {
    inputmode: "numeric",
    maxlength: 4,
    pattern: "\\d{4}",
    placeholder: "Any",
    oninput: () => year.validity.valid && choose({ year: year.value }),
  });
  const asserted = h("input", {
    type: "checkbox",
    onchange: () => choose({ asserted: asserted.checked && "1" }),
  });
  const bar = h(
    "div.filters",
    { role: "group", "aria-label": "Filters" },
    h("label", "Confidence", confidence, shown),
    h("label", "Relation", relation),
    h("label", "Type", type),
    h("label", "Year", year),
    h("label", asserted, "Asserted only"),
  );
  function update(filters) {
    confidence.value = filters.confidence;
    shown.value = percent(filters.confidence);
    relation.value = filters.relation ?? "";
    type.value = filters.type ?? "";
    year.value = route().year ?? "";
    asserted.checked = filters.assertedOnly;
  }
  return [bar, update];
}

function relationOptions(facts) {
  return groupBy(facts, (fact) => fact.relation)
    .map((group) => [group[0].relation, group.length])
    .sort(([a, m], [b, n]) => inSchema(b) - inSchema(a) || n - m || a.localeCompare(b))
    .map(([value, count]) => h("option", { value }, `${relationWords(value)} (${count})`));
}
