// Keeps the sheet current, without moving its scroll position or the focus.
import { BACKGROUND } from "../requests.js";
import { merge, parsedSheet } from "./merge.js";

let asked = 0;
let awaited = null;

const sheet = () => document.getElementById("sheet");

// It has no `hx-` attributes, which htmx would be slow to look for.
export function showSheet(next) {
  asked += 1;
  merge(sheet(), next);
  document.dispatchEvent(new Event("sheet:shown"));
  finish();
}

async function download(query = "", headers = {}) {
  try {
    const reply = await fetch(sheet().dataset.url + query, { headers: { "HX-Request": "true", ...headers } });
    return await reply.text();
  } catch {
    return "";
  }
}

const sheetIn = (html) => parsedSheet(html).getElementById("sheet");

async function reload() {
  const mine = ++asked;
  const next = sheet() && sheetIn(await download());
  if (next && sheet() && mine === asked) showSheet(next);
}

// A large game's marks come first, and its odds when they have been counted.
async function finish() {
  const stamp = sheet()?.dataset.stamp;
  if (!sheet()?.hasAttribute("data-pending") || awaited === stamp) return;
  awaited = stamp;
  const next = sheetIn(await download("?patient", BACKGROUND));
  if (awaited === stamp) awaited = null;
  if (next && next.dataset.stamp === sheet()?.dataset.stamp) showSheet(next);
}

for (const event of ["sheet:stale", "sheet:changed"]) document.body.addEventListener(event, reload);
document.addEventListener("htmx:afterSettle", finish);
finish();
