// The one way that the artwork moves, so that speed and reduced motion hold everywhere.
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** Resolves when the animation ends or is cancelled, and at once when there is to be none. */
export async function animate(element, keyframes, milliseconds, speed, easing = "linear") {
  const duration = milliseconds / speed;
  if (reduced.matches || document.hidden || !duration) return;
  await Promise.allSettled([element.animate(keyframes, { duration, easing }).finished]);
}

const tilted = (degrees, scale) => ({ transform: `perspective(600px) rotateY(${degrees}deg) scale(${scale})` });

/** Turns a `flip_card` face up. */
export async function turnOver(card, speed = 1) {
  card.classList.remove("turned");
  await animate(card, [tilted(0, 1), tilted(90, 1.1)], 260, speed, "ease-in");
  card.classList.add("turned");
  await animate(card, [tilted(-90, 1.1), tilted(0, 1)], 300, speed, "ease-out");
}

const BOUNCES = [14, 9, 5, 2];

/** Rolls the element that the `dice` macro made, so that it ends as it began. */
export const roll = (dice, speed = 1) => Promise.all([...dice.children].map((die, index) => tumble(die, index, speed)));

async function tumble(die, index, speed) {
  const { value } = die.dataset;
  const spin = index % 2 ? -90 : 90;
  for (const height of BOUNCES) {
    die.dataset.value = 1 + Math.floor(Math.random() * 6);
    const top = { translate: `0 ${-height}px`, rotate: `${spin / 2}deg` };
    await animate(die, [{ rotate: "0deg" }, top, { rotate: `${spin}deg` }], 130 + 20 * index, speed);
  }
  die.dataset.value = value;
  await animate(die, [{ scale: 1.18 }, { scale: 1 }], 140, speed, "ease-out");
}
