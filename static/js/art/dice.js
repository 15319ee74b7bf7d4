// Dice tumble and come to rest.
import { animate } from "./motion.js";

const BOUNCES = [14, 9, 5, 2];

/** Rolls the element that the `dice` macro made, so that it ends on `values`. */
export async function roll(dice, values, speed = 1) {
  dice.setAttribute("aria-label", values.join(" + "));
  await Promise.all([...dice.children].map((die, index) => tumble(die, values[index], index, speed)));
}

async function tumble(die, value, index, speed) {
  const spin = index % 2 ? -90 : 90;
  for (const height of BOUNCES) {
    die.dataset.value = 1 + Math.floor(Math.random() * 6);
    const top = { translate: `0 ${-height}px`, rotate: `${spin / 2}deg` };
    await animate(die, [{ rotate: "0deg" }, top, { rotate: `${spin}deg` }], 130 + 20 * index, speed);
  }
  die.dataset.value = value;
  await animate(die, [{ scale: 1.18 }, { scale: 1 }], 140, speed, "ease-out");
}
