// The panel with the sentences behind the selected facts.

import { factActions } from "./correcting.js";
import { byId, fill, h, hint, latestOnly, listSection, longList } from "./dom.js";
import { factRow, statement } from "./parts.js";
import { passageCard } from "./passages.js";
import { pinButton } from "./pins.js";
import { changed, replace, selectedFacts } from "./route.js";
import { source } from "./sources.js";
import { counted, details, dotted, isOwn, percent, standing } from "./wording.js";

const WARNINGS = {
  denied: "The text says that this is not so.",
  doubted: "The text does not state this as a fact.",
  own: "A user added this. It was not read from the text.",
};

const panel = byId("evidence");
const latest = latestOnly();
let shown = "";
let opener = null; // gets the focus back

export async function showEvidence(reload) {
  const wanted = String(selectedFacts());
  if (wanted === shown && !reload) return;
  shown = wanted;
  const articles = selectedFacts().map((id) => source.fact(id).then(article, gone));
  await latest(Promise.all(articles), (content) => {
    const close = h("button.link", { onclick: closeEvidence }, "Close");
    const hadFocus = panel.contains(document.activeElement);
    fill(panel, h("header", h("h2", "Evidence"), close), content).hidden = !wanted;
    panel.scrollTop = 0;
    if (!hadFocus) opener = document.activeElement;
    if (wanted) panel.focus({ preventScroll: true });
    else if (hadFocus) opener?.focus({ preventScroll: true });
  });
}

export function closeEvidence() {
  if (shown) replace(changed({}));
}

function gone(error) {
  const message =
    error.status === 404
      ? "This is no longer here: it was rejected, removed or changed."
      : error.message;
  return h("article", hint(message));
}

function article(fact) {
  const { passages, disputed_by: rivals } = fact;
  const warning = WARNINGS[standing(fact)];
  const sure = fact.confirmed_by ? "confirmed" : `confidence ${percent(fact.confidence)}`;
  return h(
    "article",
    h("div.line", h("h3.main", statement(fact)), pinButton(fact)),
    h("p.aside", dotted(details(fact), !isOwn(fact) && sure, counted(passages.length, "sentence"))),
    warning && h(`p.warning.${standing(fact)}`, warning),
    fact.asserted &&
      rivals.length > 0 &&
      h("p.warning.doubted", "Another sentence denies or doubts this. See below."),
    h(
      "div",
      longList(passages, (each) => passage(each, fact), 4),
    ),
    listSection("Said otherwise", rivals, (rival) => factRow(rival)),
    source.live && factActions(fact),
  );
}

function passage(found, fact) {
  const { resolved, extractors } = found;
  const finders = extractors.length > 0 && !isOwn(fact) && `Found by ${extractors.join(" and ")}.`;
  // Another paragraph is of use only if it has what a pronoun stands for.
  const isResolved = resolved.some(({ kind }) => kind !== "alias");
  const before = isResolved ? found.before : found.before.split(/\n\s*\n/).at(-1);
  const [after] = found.after.split(/\n\s*\n/);
  return passageCard(
    { ...found, before, after },
    fact.id,
    h("p.aside", resolved.map(reading), finders),
  );
}

const reading = ({ written, read_as: name, kind }) =>
  kind === "inference"
    ? `${name} was inferred from “${written}” and the rest of the document. `
    : `“${written}” was read as ${name}. `;
