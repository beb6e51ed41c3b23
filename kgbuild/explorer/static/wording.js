// Facts in plain words. Every view takes them from here, so none can leave out a denial.

const PAST = {
  WORKS_AT: "worked at",
  HOLDS_OFFICE: "held office in",
  ADVISES: "advised",
  LIVES_IN: "lived in",
  OWNS: "owned",
  STUDIED_AT: "studied at",
};
const WORDS = { __proto__: null, HOLDS_OFFICE: "holds office in" };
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
  WORDS[relation] ?? (inSchema(relation) ? relation.toLowerCase().replaceAll("_", " ") : relation);

/** "works at", or "worked at" once it is over. */
export function verb({ relation, qualifiers: { ended, future } }) {
  const words = relationWords(relation);
  if (future) return `${words} (future)`;
  return ended ? (PAST[relation] ?? `${words} (ended)`) : words;
}

/** Empty for an asserted fact. */
export function doubt({ negated, modality }) {
  return [DOUBTS[modality] ?? modality, negated && "not"].filter(Boolean).join(" ");
}

/** The class that colours a fact. */
export function standing(fact) {
  if (fact.asserted) return "asserted";
  return fact.negated !== (fact.modality === "denied") ? "denied" : "doubted";
}

/** "as of May 2019" */
export function asOf(day) {
  const parts = { year: "numeric", month: day.length > 4 ? "long" : undefined, timeZone: "UTC" };
  return `as of ${new Date(day).toLocaleDateString("en", parts)}`;
}

export function period({ start, end, time, ended, last_seen: seen }) {
  if (seen && !end && !ended) return start ? `from ${start}, ${asOf(seen)}` : asOf(seen);
  if (start && end) return `${start} – ${end}`;
  if (start) return `from ${start}${ended ? ", ended" : ""}`;
  return end ? `until ${end}` : (time ?? "");
}

/** "engineer · 2019 – 2021 · according to Jo Berg" */
export function details({ qualifiers, attributed_to: speaker }) {
  const { role, office, detail, amount, currency, share, about, place } = qualifiers;
  return dotted(
    role ?? office,
    detail,
    amount && `${amount.replace(/(?<=^\d+)(?=(\d{3})+$)/g, ",")} ${currency ?? ""}`.trim(),
    share && `${share}%`,
    about && `about ${about}`,
    period(qualifiers),
    place && `in ${place}`,
    speaker && `according to ${speaker}`,
  );
}

export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** Only a confirmed fact is certain. */
export const percent = (share) => `${Math.min(Math.round(share * 100), share < 1 ? 99 : 100)}%`;

export function counted(number, singular, plural = `${singular}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? singular : plural}`;
}
