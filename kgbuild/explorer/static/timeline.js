// An entity's facts in time order, dated as `kgbuild timeline` dates them.

import { h, listSection } from "./dom.js";
import { factRow } from "./parts.js";
import { ranked } from "./ranking.js";
import { day } from "./wording.js";

export function timeline(entity, facts) {
  const ordered = ranked(facts, entity);
  const dated = ordered.filter((fact) => fact.date).sort((a, b) => a.date.localeCompare(b.date));
  const undated = ordered.filter((fact) => !fact.date);
  const dateOf = (fact) => `${fact?.date} ${fact?.dated_by}`;
  function moment(fact, n) {
    const reported = fact.dated_by === "document";
    const title = reported && "The date of the first document. The thing itself may be older.";
    const isNew = dateOf(fact) !== dateOf(dated[n - 1]);
    const date = h(
      "time",
      { title },
      isNew && [day(fact.date), reported && h("small", "reported")],
    );
    const item = factRow(fact, entity.id);
    item.classList.toggle("first", isNew);
    item.prepend(date);
    return item;
  }
  return h(
    "div.reading",
    h("div.moments", listSection("Timeline", dated, moment, 100)),
    listSection("No date", undated, (fact) => factRow(fact, entity.id), dated.length ? 5 : 25),
  );
}
