// Keeps the sheet current, without moving its scroll position or the focus.
import { BACKGROUND, parsed } from "../requests.js";

let asked = 0;
let awaited = null;

const sheet = () => document.getElementById("sheet");

export function showSheet(next) {
  asked += 1;
  // Most rows stay as they are, and comparing them is far cheaper than merging them.
  Idiomorph.morph(sheet(), next, { callbacks: { beforeNodeMorphed: (old, fresh) => !old.isEqualNode(fresh) } });
  htmx.process(sheet());
  document.dispatchEvent(new Event("sheet:shown"));
  finish();
}

async function download(query = "", headers = {}) {
  try {
    const reply = await fetch(sheet().dataset.url + query, { headers: { "HX-Request": "true", ...headers } });
    return parsed(await reply.text()).getElementById("sheet");
  } catch {
    return null;
  }
}

async function reload() {
  const mine = ++asked;
  const next = sheet() && (await download());
  if (next && sheet() && mine === asked) showSheet(next);
}

// A large game's marks come first, and its odds when they have been counted.
async function finish() {
  const stamp = sheet()?.dataset.stamp;
  if (!sheet()?.hasAttribute("data-pending") || awaited === stamp) return;
  awaited = stamp;
  const next = await download("?patient", BACKGROUND);
  if (awaited === stamp) awaited = null;
  if (next && next.dataset.stamp === sheet()?.dataset.stamp) showSheet(next);
}

for (const event of ["sheet:stale", "sheet:changed"]) document.body.addEventListener(event, reload);
document.addEventListener("htmx:afterSettle", finish);
finish();
