// The one way that the artwork moves, so that speed and reduced motion hold everywhere.
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** Resolves when the animation ends or is cancelled, and at once when there is to be none. */
export async function animate(element, keyframes, milliseconds, speed, easing = "linear") {
  const duration = milliseconds / speed;
  if (reduced.matches || document.hidden || !duration) return;
  await Promise.allSettled([element.animate(keyframes, { duration, easing }).finished]);
}
