// What every page has: panels, the toast, and what all scripts do with elements.
export const byId = (id) => document.getElementById(id);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export function onTap(selector, listener) {
  document.addEventListener("click", ({ target }) => target.closest(selector) && listener(target.closest(selector)));
}

// The server doesn't know what is unfolded.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => name !== "open";

// A tap on the backdrop lands on the dialog itself.
document.addEventListener("click", ({ target }) => target.matches("dialog.panel") && target.close());
onTap("[data-close]", (button) => button.closest("dialog")?.close());
onTap("[data-open]", ({ dataset }) => byId(dataset.open).open || byId(dataset.open).showModal());
onTap("input[readonly]", (link) => link.select());

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "toast") showToast();
});

// Background requests opt out with data-quiet, since they try again by themselves.
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ target }) => {
    if (!target.matches("[data-quiet]")) showToast(byId("toast").dataset.unreachable);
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

// A short message over the page. It is a popover, so that it shows above an open panel too.
const SHOWN_MS = 6000;
const LETTER_MS = 70;
const toast = byId("toast");
let timer;

export function showToast(text) {
  if (text) toast.replaceChildren(element("p", { className: "toast", textContent: text }));
  toast.togglePopover?.(false);
  toast.togglePopover?.(true);
  clearTimeout(timer);
  timer = setTimeout(hideToast, Math.max(SHOWN_MS, LETTER_MS * toast.textContent.length));
}

export function hideToast() {
  toast.togglePopover?.(false);
  toast.replaceChildren();
}

toast.addEventListener("click", hideToast);
