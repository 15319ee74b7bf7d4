// What every page has: panels and the toast.
import { showToast } from "./toast.js";

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-open]");
  // A tap on the backdrop lands on the dialog itself.
  if (target.closest("[data-close]") || target.matches("dialog.panel")) target.closest("dialog")?.close();
  if (opener) {
    const dialog = document.getElementById(opener.dataset.open);
    if (!dialog.open) dialog.showModal();
  }
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "toast") showToast();
});

// Background requests opt out with data-quiet, since they try again by themselves.
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ target }) => {
    if (!target.matches("[data-quiet]")) showToast(document.getElementById("toast").dataset.unreachable);
  });
}

// A sentence with its {names} filled in. One from the templates' `plurals` takes the form that goes with `count`.
export function fill(sentence, values) {
  let text = sentence;
  if (Array.isArray(sentence)) {
    const rules = new Intl.PluralRules(document.documentElement.lang);
    text = sentence.find((_, number) => rules.select(number) === rules.select(values.count)) ?? sentence.at(-1);
  }
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
