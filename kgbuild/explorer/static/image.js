// A picture as a file, which has to look the same without this page's styles.

import { h, s, set } from "./dom.js";

const MARGIN = 28;
const HEADING = 44;
const SHARPNESS = 2; // a PNG's pixels to each of the picture's
const LONGEST = 8000; // pixels
const COPIED = `stroke-width stroke-dasharray font-family font-size font-style font-weight
  text-anchor dominant-baseline display`.split(/\s+/);

function standalone(svg, title) {
  const plain = plainColours();
  const canvas = svg.firstChild;
  const selected = [...svg.querySelectorAll(".selected")];
  selected.forEach((each) => each.classList.remove("selected"));
  const copy = canvas.cloneNode(true);
  const originals = canvas.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((element, n) => {
    const style = getComputedStyle(originals[n]);
    for (const name of ["href", "style", "data-facts"]) element.removeAttribute(name);
    for (const name of COPIED) element.setAttribute(name, style.getPropertyValue(name));
    set(element, { fill: plain(style.fill), stroke: plain(style.stroke) });
  });
  selected.forEach((each) => each.classList.add("selected"));
  copy.querySelectorAll(".grow, .reach").forEach((each) => each.remove());
  copy.removeAttribute("transform");

  const box = canvas.getBBox();
  const [x, y] = [box.x - MARGIN, box.y - MARGIN - HEADING];
  const width = Math.ceil(Math.max(box.width, 11 * title.length) + 2 * MARGIN);
  const height = Math.ceil(box.height + 2 * MARGIN + HEADING);
  const { backgroundColor, color, fontFamily } = getComputedStyle(document.documentElement);
  const font = { "font-family": fontFamily, "font-size": 18, "font-weight": 650 };
  const image = s(
    "svg",
    { viewBox: [x, y, width, height].join(" "), width, height },
    s("rect", { x, y, width, height, fill: plain(backgroundColor) }),
    s("text", { x: box.x, y: y + MARGIN + 12, fill: plain(color), ...font }, title),
    copy,
  );
  // XML has no way to write these characters.
  const text = new XMLSerializer()
    .serializeToString(image)
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ");
  return { text, width, height };
}

/** Drawing programs do not read the newer kinds of colour. */
function plainColours() {
  const pixel = h("canvas").getContext("2d", { willReadFrequently: true });
  return (colour) => {
    if (colour === "none") return colour;
    pixel.fillStyle = colour;
    pixel.fillRect(0, 0, 1, 1);
    return `rgb(${pixel.getImageData(0, 0, 1, 1).data.slice(0, 3)})`;
  };
}

export async function asSvg(svg, title) {
  return new Blob([standalone(svg, title).text], { type: "image/svg+xml" });
}

export async function asPng(svg, title) {
  const { text, width, height } = standalone(svg, title);
  const image = h("img", { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
  await image.decode();
  const scale = Math.min(SHARPNESS, LONGEST / Math.max(width, height));
  const canvas = h("canvas", {
    width: Math.round(scale * width),
    height: Math.round(scale * height),
  });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
