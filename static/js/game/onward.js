// In a solo game, a button that is no decision presses itself once there has been time to look.
import { afterUpdate, table } from "./updates.js";

const WAIT_MS = { continue: 2600, end: 1800 };
const FAST = 0.7;
const TICK_MS = 100;

const button = () => table().querySelector(`#dock button[value="${table().dataset.onward}"]`);
const isElsewhere = () => document.hidden || document.querySelector(".side-open, dialog[open]") || !button().offsetParent;
let timer;
let offer;

function watch() {
  if (offer === button()?.form.id) return;
  offer = button()?.form.id;
  clearInterval(timer);
  if (!offer) return;
  const wait = WAIT_MS[button().value] * (table().dataset.fast ? FAST : 1);
  let waited = 0;
  timer = setInterval(() => {
    // Whoever turns to the sheet, the log or an accusation is thinking, and says when to go on.
    if (isElsewhere()) return stop();
    waited += TICK_MS;
    button().classList.add("onward");
    button().style.setProperty("--waited", waited / wait);
    if (waited < wait) return;
    stop();
    button().click();
  }, TICK_MS);
}

function stop() {
  clearInterval(timer);
  button().classList.remove("onward");
}

document.addEventListener("click", ({ target }) => target.closest(".spotlight") && button()?.click());
afterUpdate(watch);
// A page that is opened on a card waits for a tap, since nobody may be looking yet.
offer = button()?.form.id;
