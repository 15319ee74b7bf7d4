// Polls the server for the table's next version. These requests are also what makes computers move.
import { byId, showToast } from "../page.js";
import { BACKGROUND } from "../requests.js";
import { afterUpdate, beforeUpdate, find, table } from "./updates.js";

const POLL_MS = 1000;
const SOLO_POLL_MS = 4000;
const SOONEST_MS = 60;
const BUSY_MS = 250;
const DEPARTURE_MS = 15000;

const link = byId("link");
let timer;
let isPolling = false;
let isLeaving = false;
let isDeparting = false;
let hasToldOfNextGame = false;

// A game that only this phone plays stands still meanwhile.
const isHeld = () => document.hidden || document.querySelector(".side-open, dialog[open]:not(#players)");

function pollIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(poll, milliseconds);
}

async function poll() {
  pollIn(POLL_MS);
  if (isPolling || isLeaving) return;
  const { alone, version } = table().dataset;
  if (alone && find("#game") && isHeld()) return;
  isPolling = true;
  const request = { source: link, target: "#table", swap: "morph", values: { version }, headers: BACKGROUND };
  await htmx.ajax("GET", link.dataset.url, request).catch(() => {});
  isPolling = false;
}

function nextPoll(xhr) {
  const usual = table().dataset.shared ? POLL_MS : SOLO_POLL_MS;
  const due = xhr.getResponseHeader("Table-Due-Ms");
  if (due === null) return xhr.status && xhr.status < 500 ? usual : POLL_MS;
  // Due now and yet unchanged: another phone's request is making the move.
  return Math.min(usual, Math.max(Number(due) + 10, xhr.status === 204 && due === "0" ? BUSY_MS : SOONEST_MS));
}

/** Loads the page anew, so that nothing of the last viewer's is left in it. */
function startAfresh() {
  if (isDeparting) return;
  isLeaving = true;
  document.body.hidden = true;
  location.reload();
}

// A reload would cancel the way home, and show the table as to a stranger. The time is for a way that was stopped.
document.addEventListener("submit", ({ target }) => {
  if (!target.matches(".leaving")) return;
  isDeparting = true;
  setTimeout(() => (isDeparting = false), DEPARTURE_MS);
});

/** Another player's "Play again" waits for whoever is reading their sheet or looking back. */
function followTable(isOwnTap) {
  const ending = byId("ending");
  if (isOwnTap || !ending || !document.querySelector(".side-open, #sheet-panel[open]")) return startAfresh();
  if (!hasToldOfNextGame) showToast(ending.dataset.movedOn);
  hasToldOfNextGame = true;
}

beforeUpdate(({ detail }) => {
  const page = detail.xhr.getResponseHeader("Table-Page");
  const isOvertaken = Number(detail.xhr.getResponseHeader("Table-Version")) < Number(table().dataset.version);
  detail.shouldSwap = !isOvertaken && page === table().dataset.page;
  if (page && !isOvertaken && !detail.shouldSwap) followTable(detail.requestConfig.verb === "post");
});

afterUpdate(() => {
  if (table().dataset.refusal) showToast(table().dataset.refusal);
});

// A failed poll says so quietly and is tried again, unless the table is gone.
link.addEventListener("htmx:beforeOnLoad", (event) => {
  const { status } = event.detail.xhr;
  if (status === 404 || status === 422) startAfresh();
  if (status >= 400) event.preventDefault();
  showLink(status < 400);
});
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  link.addEventListener(failure, () => showLink(false));
}

function showLink(isUp) {
  link.textContent = isUp ? "" : link.dataset.lost;
}

// Any reply about the table says when the next poll is due.
document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, target } }) => {
  if (target.id === "table") pollIn(nextPoll(xhr));
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  if (document.body.hidden) startAfresh();
  else poll();
});
addEventListener("online", poll);

// The back button must never bring back a page as it was: by now it may be covered.
addEventListener("pagehide", () => {
  document.body.hidden = true;
  isDeparting = false;
});
addEventListener("pageshow", ({ persisted }) => persisted && startAfresh());

poll();
