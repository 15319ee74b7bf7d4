// The part of the page that the server renews, and hooks on either side of that.
export const table = () => document.getElementById("table");

export function beforeUpdate(listener) {
  document.addEventListener("htmx:beforeSwap", (event) => {
    if (event.detail.target.id === "table" && event.detail.shouldSwap) listener(event);
  });
}

export function afterUpdate(listener) {
  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target.id === "table") listener();
  });
}
