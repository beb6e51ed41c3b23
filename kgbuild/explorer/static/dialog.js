// Dialogs, and the message at the foot of the page.

import { byId, fill, h } from "./dom.js";

const TOAST_MS = 12_000;
let timer;

export function toast(...content) {
  fill(byId("toast"), content).hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (byId("toast").hidden = true), TOAST_MS);
}

/** `act` is given the form's data. The dialog stays open, with the reason, if it fails. */
export function dialog(title, content, label, act) {
  const problem = h("p.error", { role: "alert" });
  const submit = label && h("button.primary", label);
  const cancel = h("button", { type: "button", onclick: () => element.close() }, "Cancel");
  async function onsubmit(event) {
    event.preventDefault();
    submit.disabled = true;
    await act(new FormData(event.target)).then(
      () => element.close(),
      (error) => fill(problem, error.message),
    );
    submit.disabled = false;
  }
  const heading = h("h1", title);
  const form = h("form", { onsubmit }, heading, content, problem, h("div.actions", cancel, submit));
  const onclose = () => element.remove();
  const element = h("dialog", { "aria-label": heading.textContent, onclose }, form);
  document.body.append(element);
  element.showModal();
}

export const field = (label, control) => h("label.field", h("span", label), control);

export function menu(attributes, values, chosen) {
  const option = (value) => h("option", { value, selected: value === chosen }, value);
  return h("select", attributes, values.map(option));
}
