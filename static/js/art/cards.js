// A card turns over.
import { animate } from "./motion.js";

const tilted = (degrees, scale) => ({ transform: `perspective(600px) rotateY(${degrees}deg) scale(${scale})` });

/** Turns a `flip_card` face up. */
export async function turnOver(card, speed = 1) {
  card.classList.remove("turned");
  await animate(card, [tilted(0, 1), tilted(90, 1.1)], 260, speed, "ease-in");
  card.classList.add("turned");
  await animate(card, [tilted(-90, 1.1), tilted(0, 1)], 300, speed, "ease-out");
}
