// Make a correction, show its result, and offer to take it back.

import { toast } from "./dialog.js";
import { h } from "./dom.js";
import { entityAddress, replace, route } from "./route.js";
import { source } from "./sources.js";
import { shortened } from "./wording.js";

/** `next` gives the address to show after the correction, since it can change ids. */
export async function correct(action, values, next = () => location.hash) {
  const before = location.hash;
  const made = await source.correct(action, values);
  source.forget();
  replace((await next(made)) || "#/", true);
  const [label, inverse] = action === "undo" ? ["Redo", "redo"] : ["Undo", "undo"];
  // If the reader has not moved on, they go back to where they were.
  const after = location.hash;
  const back = () => (location.hash === after ? before : location.hash);
  const button = correctionButton(label, inverse, { id: made.id }, back);
  button.className = "link";
  toast(action === "undo" && "Undone: ", shortened(made.description, 200), button);
}

export function correctionButton(label, action, values, next) {
  async function onclick({ target, detail }) {
    // By the second click of a double click, another button may lie under the pointer.
    if (detail > 1) return;
    target.disabled = true;
    await correct(action, values, next).catch((error) =>
      toast(`Nothing was changed: ${error.message}`),
    );
    target.disabled = false;
  }
  return h("button", { onclick }, label);
}

/** On an entity's page, go to what the correction has made of it. Any other page stays. */
export function toResult({ entities: [result] }) {
  return route().page === "entity" && result ? entityAddress(result) : location.hash;
}
