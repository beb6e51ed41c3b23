// Draw a neighbourhood as SVG, with D3. Nodes and edges are links, so the keyboard reaches them.

import { bounds } from "./boxes.js";
import { fill, h } from "./dom.js";
import { fan } from "./fan.js";
import { changed, entityAddress, evidenceAddress } from "./route.js";
import { web } from "./web.js";

const ROW = 50; // with a share of the room for second edges
const MARGIN = 28;
const LARGEST = 1.15; // the scale at which a small picture is shown
const WIDEST = { name: 170, label: 140 };

/** On how many sides of a hub there is room for its neighbours. */
const sides = () => (innerWidth < 1000 ? 1 : 2);

/** How many neighbours of a hub fit. */
export const rowsIn = (frame) =>
  sides() * Math.max(8, Math.min(14, Math.floor(frame.clientHeight / ROW)));

export function drawPicture(frame, { wide, near }) {
  const asFan = (nodes, edges) => fan(nodes, edges, sides());
  if (!(wide && draw(frame, wide, web))) draw(frame, near, asFan);
}

/** False if the layout finds no room. */
function draw(frame, { nodes, edges }, layout) {
  const svg = d3
    .select(fill(frame))
    .append("svg")
    .attr({ role: "group", "aria-label": "Neighbourhood" });
  const canvas = svg.append("g");
  const byId = new Map(nodes.map((node) => [node.id, node]));
  for (const edge of edges)
    Object.assign(edge, { source: byId.get(edge.from), target: byId.get(edge.to) });
  const lines = drawEdges(canvas, edges);
  const pills = drawNodes(canvas, nodes);
  const pathOf = layout(nodes, edges);
  if (!pathOf) return false;
  const at = ({ x, y }) => `translate(${x},${y})`;
  function place() {
    pills.attr("transform", at);
    lines.selectAll(".line, .reach").attr("d", pathOf);
    lines.select(".label").attr("transform", (edge) => at(edge.box));
    lines.select(".arrow").attr("transform", ({ arrow }) => `${at(arrow)}rotate(${arrow.angle})`);
  }
  place();
  pills.call(dragging(place));
  highlightOnHover(pills, lines);
  frame.append(zooming(frame, svg, canvas, nodes));
  return true;
}

function drawEdges(canvas, edges) {
  const describe = (edge) => `${edge.source.name} ${edge.label} ${edge.target.name}`;
  const ids = (edge) => edge.facts.map((fact) => fact.id);
  const links = canvas.append("g").selectAll("a").data(edges).enter().append("a");
  links.attr({
    class: (edge) => `edge ${edge.standing}`,
    href: (edge) => (edge.facts.length ? evidenceAddress(ids(edge)) : changed(edge.target.leadsTo)),
    "data-facts": (edge) => ids(edge).join(",") || null,
    "aria-label": describe,
  });
  links.append("title").text(describe);
  links.append("path").attr("class", "reach");
  links.append("path").attr("class", "line");
  links.append("path").attr({ class: "arrow", d: "M0,0L-9,-4L-9,4Z" });
  const labels = links.append("g").attr("class", "label");
  labels.append("rect");
  labels.append("text").each(function (edge) {
    const others = edge.facts.length > 1 ? ` +${edge.facts.length - 1}` : "";
    edge.box = { width: write(this, edge.label, WIDEST.label, others) + 10, height: 18 };
  });
  labels.select("rect").attr(rectangle((edge) => edge.box));
  return links;
}

function drawNodes(canvas, nodes) {
  const links = canvas.append("g").selectAll("a").data(nodes).enter().append("a");
  links.attr({
    class: (node, n) => `node ${node.type}${n ? "" : " focus"}`,
    href: (node) => (node.leadsTo ? changed(node.leadsTo) : entityAddress(node)),
  });
  links
    .append("title")
    .text((node) => (node.leadsTo ? "Show these" : `${node.name} (${node.type})`));
  links.append("rect");
  links.append("text").each(function (node, n) {
    Object.assign(node, { width: write(this, node.name, WIDEST.name) + 26, height: n ? 28 : 38 });
  });
  links.select("rect").attr(rectangle((node) => node));
  return links;
}

/** Put as much of the text in the element as fits, and return its width. */
function write(element, text, widest, suffix = "") {
  const letters = [...text].slice(0, 80);
  element.textContent = text + suffix;
  while (element.getComputedTextLength() > widest && letters.pop()) {
    element.textContent = `${letters.join("").trimEnd()}…${suffix}`;
  }
  return element.getComputedTextLength();
}

const rectangle = (boxOf) => ({
  x: (item) => -boxOf(item).width / 2,
  y: (item) => -boxOf(item).height / 2,
  width: (item) => boxOf(item).width,
  height: (item) => boxOf(item).height,
  rx: (item) => boxOf(item).height / 2,
});

function dragging(place) {
  return d3.behavior
    .drag()
    .origin((node) => node)
    .on("dragstart", () => d3.event.sourceEvent.stopPropagation()) // or the picture would pan
    .on("drag", (node) => {
      Object.assign(node, { x: d3.event.x, y: d3.event.y });
      place();
    });
}

function highlightOnHover(pills, lines) {
  function highlight(node) {
    const touches = (edge) => edge.source === node || edge.target === node;
    const near = lines
      .data()
      .filter(touches)
      .flatMap((edge) => [edge.source, edge.target]);
    lines.classed("faded", (edge) => node && !touches(edge));
    pills.classed("faded", (other) => node && other !== node && !near.includes(other));
  }
  // Not on "mouseenter", which also fires when a new picture appears under a resting pointer.
  pills.on("mousemove", highlight).on("mouseleave", () => highlight(null));
}

/** Returns the buttons. The picture is fitted anew whenever its frame changes size. */
function zooming(frame, svg, canvas, nodes) {
  const zoom = d3.behavior.zoom().scaleExtent([0.2, 4]);
  zoom.on("zoom", () =>
    canvas.attr("transform", `translate(${zoom.translate()})scale(${zoom.scale()})`),
  );
  svg.call(zoom).on("dblclick.zoom", null);
  function show(x, y, scale) {
    const shift = [frame.clientWidth / 2 - scale * x, frame.clientHeight / 2 - scale * y];
    zoom.scale(scale).translate(shift).event(svg);
  }
  function fit() {
    const { x, y, width, height } = bounds(nodes);
    show(
      x,
      y,
      Math.min(
        LARGEST,
        frame.clientWidth / (width + MARGIN),
        frame.clientHeight / (height + MARGIN),
      ),
    );
  }
  function magnify(factor) {
    const [scale, [left, top]] = [zoom.scale(), zoom.translate()];
    show(
      (frame.clientWidth / 2 - left) / scale,
      (frame.clientHeight / 2 - top) / scale,
      scale * factor,
    );
  }
  fit();
  new ResizeObserver(() => svg.node().isConnected && fit()).observe(svg.node());
  const button = (text, title, onclick) =>
    h("button", { title, "aria-label": title, onclick }, text);
  return h(
    "div.zoom",
    button("+", "Zoom in", () => magnify(1.3)),
    button("−", "Zoom out", () => magnify(1 / 1.3)),
    button("Fit", "Fit the picture", fit),
  );
}
