// Keeps the sheet current, without moving its scroll position or the focus. Its grid is fetched only while it shows.
import { all, byId, onTap } from "../page.js";
import { BACKGROUND, download } from "../requests.js";
import { local } from "../storage.js";
import { merge, parsedSheet } from "./merge.js";

let asked = 0;
let awaited = null;

const sheet = () => byId("sheet");
const grid = () => byId("grid");
// Only a wide screen is asked, since that makes it lay the page out.
const isWide = matchMedia("(min-width: 44em)");
const isGridShown = () => document.documentElement.dataset.shows === "grid" || Boolean(isWide.matches && grid()?.offsetParent);

/** "cards" or "grid". */
export function showView(view) {
  document.documentElement.dataset.shows = view;
  for (const tab of all("[data-view]")) tab.setAttribute("aria-pressed", tab.dataset.view === view);
  finish();
}

// It has no `hx-` attributes, which htmx would be slow to look for.
export function showSheet(next) {
  asked += 1;
  merge(sheet(), next);
  document.dispatchEvent(new Event("sheet:shown"));
  showView(document.documentElement.dataset.shows);
}

const fetchSheet = (query = "", headers = {}) => download(`${sheet().dataset.url}?${query}${isGridShown() ? "" : "&only=cards"}`, headers);
const sheetIn = (html) => parsedSheet(html).getElementById("sheet");

async function reload() {
  const mine = ++asked;
  const next = sheet() && sheetIn(await fetchSheet());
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
  const next = sheetIn(await (wantsGrid ? fetchSheet() : fetchSheet("patient", BACKGROUND)));
  if (awaited === wanted) awaited = null;
  if (next && sheet() && (mine === asked || next.dataset.stamp === sheet().dataset.stamp)) showSheet(next);
}

onTap("[data-view]", ({ dataset: { view } }) => {
  local.set("view", view);
  showView(view);
});
for (const event of ["sheet:stale", "sheet:changed"]) document.body.addEventListener(event, reload);
document.addEventListener("htmx:afterSettle", finish);
addEventListener("resize", finish);
showView(local.get("view") ?? "cards");
