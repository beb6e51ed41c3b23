// Facts in plain words. Every view takes them from here, so none can leave out a denial.

const PAST = { WORKS_AT: "worked at", LIVES_IN: "lived in", OWNS: "owned" };
const DOUBTS = {
  possible: "possibly",
  necessary: "required",
  intended: "planned",
  conditional: "conditional",
  question: "asked",
  reported: "rumoured",
};

export const inSchema = (relation) => /^[A-Z][A-Z0-9_]*$/.test(relation);

export const isNamed = (entity) => !["Concept", "Time"].includes(entity.type);

export const relationWords = (relation) =>
  inSchema(relation) ? relation.toLowerCase().replaceAll("_", " ") : relation;

/** "works at", or "worked at" once it is over. */
export function verb({ relation, qualifiers: { ended, future } }) {
  const words = relationWords(relation);
  if (future) return `${words} (future)`;
  return ended ? (PAST[relation] ?? `${words} (ended)`) : words;
}

/** Empty for an asserted fact. */
export function doubt({ negated, modality }) {
  return [DOUBTS[modality] ?? modality, negated && "not"].filter(Boolean).join(", ");
}

/** The class that colours a fact. */
export function standing(fact) {
  if (fact.asserted) return "asserted";
  return fact.negated !== (fact.modality === "denied") ? "denied" : "doubted";
}

export function period({ start, end, time, ended }) {
  if (start && end) return `${start} – ${end}`;
  if (start) return `from ${start}${ended ? ", ended" : ""}`;
  return end ? `until ${end}` : (time ?? "");
}

/** "engineer · 2019 – 2021 · says Jo Berg" */
export function details({ qualifiers, attributed_to: speaker }) {
  const { role, place } = qualifiers;
  return dotted(role, period(qualifiers), place && `in ${place}`, speaker && `says ${speaker}`);
}

export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

export const percent = (confidence) => `${Math.round(confidence * 100)}%`;

export function counted(number, singular, plural = `${singular}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? singular : plural}`;
}
