// Whenever new buttons take the place of others, the page ignores taps for a moment: they were meant for the old ones.
const SETTLE_MS = 400;

export function settle() {
  document.body.animate({ pointerEvents: ["none", "none"] }, SETTLE_MS);
}

new MutationObserver((changes) => {
  if (changes.some(({ target }) => target.matches("dialog"))) settle();
}).observe(document.body, { subtree: true, attributeFilter: ["open"] });

settle();
