// A button that is no decision presses itself, once there has been time to look.
// The stage names it, all but the draw on a star, since only the page knows whether that was aimed for.
import { onTap } from "../page.js";
import { afterUpdate, find, table } from "./updates.js";

const WAIT_MS = { roll: 900, draw: 900, end: 1800 };
const CARD_MS = 2600;
const FAST = 0.7;
const TICK_MS = 100;

let wantsBonus = false;
let timer;
let offer;

const offered = (move) => find(`#dock button[value="${move}"]`);
const button = () => offered(table().dataset.onward) ?? (wantsBonus ? offered("draw") : null);
const isElsewhere = () => document.hidden || document.querySelector(".side-open, dialog[open], #curtain:not([hidden])") || !button().offsetParent;
// There is nothing to miss, and nothing else to do.
const isForegone = () => button().value === "draw" || (button().value === "roll" && !find("[data-tray]"));

function watch() {
  if (offer === button()?.form.id) return;
  offer = button()?.form.id;
  clearInterval(timer);
  if (!offer) return;
  const wait = (find(".spotlight") ? CARD_MS : WAIT_MS[button().value]) * (table().dataset.fast ? FAST : 1);
  let waited = 0;
  timer = setInterval(() => {
    if (!button()) return clearInterval(timer);
    // Whoever turns to the sheet, the log or an accusation is thinking, and says when to go on.
    if (isElsewhere()) return isForegone() ? (waited = 0) : stop();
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

document.addEventListener("submit", ({ submitter }) => (wantsBonus = Boolean(submitter?.matches("[data-draws]"))), true);
onTap(".spotlight", () => button()?.click());
afterUpdate(watch);
// A page that has just been opened waits for a tap, since nobody may be looking yet.
if (button() && !isForegone()) offer = button().form.id;
watch();
