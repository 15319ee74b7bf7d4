// The sheet beside the board or over the ending. It is fetched only while it shows.
import { byId, onTap } from "../page.js";
import { afterUpdate, table } from "./updates.js";

export const side = byId("side");
const toggle = () => byId("toggle-side");
export const isSheetShown = () => Boolean(side?.offsetParent);
let drawnFor;

function refreshSheet() {
  // The advice also depends on where the token stands.
  const { entries, inCentre, outlook } = table().dataset;
  if (!isSheetShown() || drawnFor === `${entries} ${inCentre} ${outlook}`) return;
  drawnFor = `${entries} ${inCentre} ${outlook}`;
  document.body.dispatchEvent(new Event("sheet:stale"));
}

export function showSide(isOpen) {
  document.body.classList.toggle("side-open", isOpen);
  toggle().setAttribute("aria-expanded", isOpen);
  // Opening always fetches, so that a load that failed isn't the last.
  drawnFor = undefined;
  refreshSheet();
}

onTap("#toggle-side", () => showSide(!document.body.classList.contains("side-open")));

afterUpdate(refreshSheet);
addEventListener("resize", refreshSheet);
addEventListener("load", refreshSheet);
