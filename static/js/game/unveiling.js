// Opens the case file a card at a time. It takes as long, and sounds the same, whichever cards are right.
import { turnOver } from "../art/cards.js";
import { isFirstSight } from "./once.js";
import { settle } from "./settle.js";
import { play, wake } from "./sound.js";
import { afterUpdate, table } from "./updates.js";

const FIRST_MS = 800;
const CARD_MS = 1000;
const VERDICT_MS = 1300;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function finish(scene) {
  scene.classList.add("done");
  document.dispatchEvent(new Event("unveiled"));
}

async function unveil() {
  const scene = table().querySelector("#unveiling:not(.begun, .done)");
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
    play("card");
    turnOver(charge.querySelector(".flip-card")).then(() => charge.classList.add("judged"));
    await pause(CARD_MS);
  }
  if (!scene.open) return;
  scene.classList.add("judged");
  play(scene.dataset.sound);
  await pause(VERDICT_MS);
  scene.close();
}

afterUpdate(unveil);
document.addEventListener("visibilitychange", unveil);
unveil();
