// Two questions: which sentences have some words, and how two entities are connected.

import { dialog } from "./dialog.js";
import { h, hint, section } from "./dom.js";
import { entityLink, factRow, nameOf, twoColumns } from "./parts.js";
import { answerList, passageCard } from "./passages.js";
import { edgesOf } from "./neighbourhood.js";
import { ROOMY, drawPicture, legend } from "./picture.js";
import { changePins, pin } from "./pins.js";
import { otherEnd } from "./ranking.js";
import { address, changed, go } from "./route.js";
import { searchField } from "./search.js";
import { source } from "./sources.js";
import { chain } from "./web.js";
import { counted, shortened } from "./wording.js";

const [FIRST_HITS, MOST_HITS] = [50, 500];

export async function findPage({ words = "", entity: id, more }, status) {
  const limit = more ? MOST_HITS : FIRST_HITS;
  const [found, entity] = await Promise.all([
    source.find(words, id, limit),
    id && source.entity(id),
  ]);
  const sure = found.facts.filter((fact) => fact.confidence >= status.default_confidence);
  const byId = new Map(sure.map((fact) => [fact.id, fact]));
  function card(hit) {
    const facts = hit.facts.map((each) => byId.get(each)).filter(Boolean);
    return passageCard(
      hit,
      null,
      h(
        "ul.rows",
        facts.map((fact) => factRow(fact)),
      ),
    );
  }
  const isCut = source.live && found.rows.length === limit;
  const everywhere = h("a", { href: changed({ entity: null }) }, "Search all sentences");
  const page = h(
    "div.sheet.narrow",
    h("h1", `Sentences with “${shortened(words)}”`),
    entity && hint("That mention ", entityLink(entity), ". ", everywhere),
    section(isCut ? "The best matches" : "Matches", found.rows.length, answerList(found, card)),
    isCut && !more && h("a", { href: changed({ more: 1 }) }, "Look for more"),
  );
  return [words, page];
}

export function connectButton(entity) {
  function onclick() {
    const others = async (text) => (await source.search(text)).filter(({ id }) => id !== entity.id);
    const field = searchField(others, "Search for the other", (other) => {
      field.closest("dialog").close();
      go(address({ page: "path", from: entity.id, to: other.id }));
    });
    dialog(["How is ", nameOf(entity), " connected to…"], field);
  }
  return h("button", { onclick }, "Connect to…");
}

export async function pathPage({ from, to }) {
  const [answer, { entities }] = await Promise.all([
    source.path(from, to),
    source.board({ entity: [from, to] }),
  ]);
  const [start, goal] = [from, to].map((id) => entities.find((each) => each.id === id));
  const title = `${shortened(start.name, 60)} and ${shortened(goal.name, 60)}`;
  const steps = await Promise.all(answer.rows.map((fact) => source.fact(fact.id)));
  if (!steps.length) return [title, h("div.sheet.narrow", h("h1", title), answerList(answer))];

  const nodes = steps.reduce((passed, fact) => [...passed, otherEnd(fact, passed.at(-1))], [start]);
  const step = (fact) => [
    factRow(fact),
    fact.passages.slice(0, 1).map((each) => alone(each, fact)),
  ];
  const alone = (passage, { id }) => passageCard({ ...passage, before: "", after: "" }, id);
  function pinAll() {
    changePins(() => steps.forEach(pin));
    go("#/board");
  }
  const frame = h("div.frame");
  const page = twoColumns(
    [
      h("p.kind", "Connection"),
      h("h1", title),
      hint(`The surest of the shortest routes has ${counted(steps.length, "step")}.`),
      h("div.actions", h("button.pin", { onclick: pinAll }, "Pin all to the board")),
    ],
    h("div.details.scrolls", section("Steps", null, h("ul.rows", steps.map(step)))),
    frame,
    h("div.legend", legend(steps)),
  );
  function draw() {
    const drawn = nodes.map((node) => ({ ...node, isFocus: [from, to].includes(node.id) }));
    drawPicture(
      frame,
      { nodes: drawn, edges: edgesOf(steps, drawn), label: "Connection", widest: ROOMY },
      chain,
    );
  }
  return [title, page, draw];
}
