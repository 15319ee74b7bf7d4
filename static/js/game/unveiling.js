// Opens the case file a card at a time. It takes as long, and sounds the same, whichever cards are right.
// Those who may not look inside wait as long, in silence, while its cards stay face down.
import { turnOver } from "../art/motion.js";
import { pause } from "../page.js";
import { play, wake } from "./sound.js";
import { isFirstSight, settle } from "./updates.js";

const FIRST_MS = 800;
const CARD_MS = 1000;
const VERDICT_MS = 1300;

function finish(scene) {
  scene.classList.add("done");
  // No update touches the scene, and the very next move may be another accusation.
  if (!scene.dataset.sound) scene.remove();
  document.dispatchEvent(new Event("unveiled"));
}

async function look(charge) {
  const card = charge.querySelector(".flip-card");
  if (card) {
    play("card");
    await turnOver(card);
  }
  charge.classList.add("judged");
}

async function unveil() {
  const scene = document.querySelector("#unveiling:not(.begun, .done)");
  if (!scene || document.hidden) return;
  if (!isFirstSight(scene)) return finish(scene);
  scene.classList.add("begun");
  scene.addEventListener("click", () => scene.close());
  scene.addEventListener("close", () => {
    finish(scene);
    settle();
  });
  scene.showModal();
  wake();
  await pause(FIRST_MS);
  for (const charge of scene.querySelectorAll(".charges li")) {
    if (!scene.open) return;
    look(charge);
    await pause(CARD_MS);
  }
  if (!scene.open) return;
  scene.classList.add("judged");
  if (scene.dataset.sound) play(scene.dataset.sound);
  await pause(VERDICT_MS);
  scene.close();
}

document.addEventListener("htmx:afterSwap", unveil);
document.addEventListener("visibilitychange", unveil);
unveil();
