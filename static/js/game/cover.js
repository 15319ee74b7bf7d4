// Cover hides a passed phone's cards at once, and then tells the server for as long as it takes.
import { byId, onTap } from "../page.js";
import { session } from "../storage.js";

const RETRY_MS = 1000;
// Until the server has heard, it would send the hand to a reload.
const KEY = `cover:${location.pathname}`;

const curtain = byId("curtain");

async function tellServer() {
  // The reply is another page, so link.js loads it.
  await htmx.ajax("POST", curtain.dataset.url, { source: curtain, target: "#table", swap: "morph" }).catch(() => {});
  setTimeout(tellServer, RETRY_MS);
}

function cover() {
  curtain.hidden = false;
  session.set(KEY, true);
  tellServer();
}

onTap("#cover-up", cover);

if (!curtain) session.remove(KEY);
else if (session.get(KEY)) cover();
