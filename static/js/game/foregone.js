// Moves that are no decision make themselves: a roll with no alternative, and the draw on a star that was aimed for.
import { afterUpdate, table } from "./updates.js";

// Time to see whose turn it is, or the token arrive.
const PAUSE_MS = 900;

let wantsBonus = false;
let timer;

function foregone() {
  const buttons = table().querySelectorAll("form.choice.actions button");
  if (buttons.length === 1 && buttons[0].value === "roll") return buttons[0];
  return wantsBonus ? [...buttons].find((button) => button.value === "draw") : undefined;
}

function watch() {
  clearTimeout(timer);
  if (!foregone()) return;
  timer = setTimeout(() => {
    if (document.hidden || document.querySelector("dialog[open], .side-open, #curtain:not([hidden])")) watch();
    else foregone()?.click();
  }, PAUSE_MS);
}

document.addEventListener("submit", ({ submitter }) => (wantsBonus = Boolean(submitter?.matches("[data-draws]"))), true);

afterUpdate(watch);
watch();
