// Tells a player that the table waits for them: the title, and among friends a buzz.
import { afterUpdate, table } from "./updates.js";

const BUZZ = [120, 80, 120];
let wasCalled = false;

function signal() {
  const { calls, shared } = table().dataset;
  // The status would tell how an accusation went.
  const heading = table().querySelector("#unveiling:not(.done) h2") ?? document.getElementById("status");
  document.title = `${calls ? "● " : ""}${heading.textContent} · Casefile`;
  // Browsers refuse to vibrate on a page that hasn't been touched.
  if (calls && shared && !wasCalled && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(BUZZ);
  wasCalled = Boolean(calls);
}

afterUpdate(signal);
document.addEventListener("unveiled", signal);
signal();
