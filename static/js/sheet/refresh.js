// Keeps the sheet current, without moving its scroll position or the focus. Its grid is fetched only while it shows.
import { BACKGROUND } from "../requests.js";
import { local } from "../storage.js";
import { merge, parsedSheet } from "./merge.js";

let asked = 0;
let awaited = null;

const sheet = () => document.getElementById("sheet");
const grid = () => document.getElementById("grid");
// Only a wide screen is asked, since that makes it lay the page out.
const isWide = matchMedia("(min-width: 44em)");
const isGridShown = () => document.documentElement.dataset.shows === "grid" || Boolean(isWide.matches && grid()?.offsetParent);

/** "cards" or "grid". */
export function showView(view) {
  document.documentElement.dataset.shows = view;
  for (const tab of document.querySelectorAll("[data-view]")) tab.setAttribute("aria-pressed", tab.dataset.view === view);
  finish();
}

// It has no `hx-` attributes, which htmx would be slow to look for.
export function showSheet(next) {
  asked += 1;
  merge(sheet(), next);
  document.dispatchEvent(new Event("sheet:shown"));
  showView(document.documentElement.dataset.shows);
}

async function download(query = "", headers = {}) {
  try {
    const reply = await fetch(`${sheet().dataset.url}?${query}${isGridShown() ? "" : "&only=cards"}`, { headers: { "HX-Request": "true", ...headers } });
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

// The cards come first, then the grid, and then the advice and a large game's odds.
async function finish() {
  if (!grid()) return;
  const { stamp } = sheet().dataset;
  const isBehind = grid().dataset.stamp !== stamp;
  grid().setAttribute("aria-busy", isBehind);
  const wantsGrid = isBehind && isGridShown();
  const isPending = [sheet(), isGridShown() && grid()].some((part) => part && "pending" in part.dataset);
  const wanted = `${stamp} ${wantsGrid} ${isGridShown()}`;
  if (!(wantsGrid || isPending) || awaited === wanted) return;
  awaited = wanted;
  const mine = asked;
  const next = sheetIn(await (wantsGrid ? download() : download("patient", BACKGROUND)));
  if (awaited === wanted) awaited = null;
  if (next && sheet() && (mine === asked || next.dataset.stamp === sheet().dataset.stamp)) showSheet(next);
}

document.addEventListener("click", ({ target }) => {
  const view = target.closest("[data-view]")?.dataset.view;
  if (!view) return;
  local.set("view", view);
  showView(view);
});
for (const event of ["sheet:stale", "sheet:changed"]) document.body.addEventListener(event, reload);
document.addEventListener("htmx:afterSettle", finish);
addEventListener("resize", finish);
showView(local.get("view") ?? "cards");
