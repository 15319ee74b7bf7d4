// Buttons that arrive by themselves, as after another player's move, wait a moment: a tap was meant for the old ones.
const SETTLE_MS = 400;

export function settle() {
  // What a tap has just brought is guarded by taps.js, and only under the thumb.
  if (window.event?.type !== "click") document.body.animate({ pointerEvents: ["none", "none"] }, SETTLE_MS);
}
