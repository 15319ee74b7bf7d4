// What calls for the player's attention.
import { all, byId } from "../page.js";
import { play } from "./sound.js";
import { afterUpdate, find, settle, table } from "./updates.js";

// Tells a player that the table waits for them: the title, and among friends a buzz.
const BUZZ = [120, 80, 120];
let wasCalled = false;

function signal() {
  const { calls, shared } = table().dataset;
  // The status would tell how an accusation went.
  const heading = find("#unveiling:not(.done) h2") ?? byId("status");
  document.title = `${calls ? "● " : ""}${heading.textContent} · Casefile`;
  // Browsers refuse to vibrate on a page that hasn't been touched.
  if (calls && shared && !wasCalled && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(BUZZ);
  wasCalled = Boolean(calls);
}

afterUpdate(signal);
document.addEventListener("unveiled", signal);
signal();

// An open panel would hide a request for a seat, and shut out taps on it, so it makes way for a new one.
const urgent = () => all("#alerts > :not(#new-host)", table()).map((alert) => alert.id);
let known = urgent();

afterUpdate(() => {
  if (urgent().some((id) => !known.includes(id))) {
    for (const panel of all(".panel[open]")) panel.close();
    settle();
  }
  known = urgent();
});

// Sounds the events that an update brings. Those that were there when the page loaded are past.
const APART_SECONDS = 0.45;
// After a skip, only the end of it is heard.
const MOST = 2;

const cues = () => JSON.parse(table().dataset.cues ?? "[]");
let heard = cues().at(-1)?.[0] ?? -1;

afterUpdate(() => {
  const fresh = cues().filter(([event]) => event > heard);
  fresh.slice(-MOST).forEach(([, name], index) => play(name, index * APART_SECONDS));
  heard = fresh.at(-1)?.[0] ?? heard;
});

// Reveals the way on once the table has stood still for long enough. No update comes to do it.
let timer;

function watch() {
  clearTimeout(timer);
  const offer = find("[data-stuck-in]");
  if (offer) timer = setTimeout(() => (offer.hidden = false), offer.dataset.stuckIn * 1000);
}

afterUpdate(watch);
watch();
