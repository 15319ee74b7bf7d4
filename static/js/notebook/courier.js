// Sends waiting changes from any page of the app, and before an export, which it then saves.
import { areGamesAtRisk, fileIn, saveFile } from "../keeping.js";
import { byId, fill, showToast } from "../page.js";
import { ask, parsed } from "../requests.js";
import { local } from "../storage.js";
import { Queue, notebooksWith } from "./queue.js";

const RETRY_MS = 5000;
const { url, exportLacks, notExported, cannotSave } = JSON.parse(byId("courier").textContent);
const rounds = new Map();
let retry;

// The notebooks that the server denies this phone. Their changes are kept, since a recovery code may bring them back.
export const gone = new Set();
export const queueOf = (id) => new Queue(id, url.replace(/NOTEBOOK$/, id));

async function empty(queue) {
  let failure;
  let hasSent = false;
  while (!failure && queue.waiting().length) {
    ({ failure } = await queue.exchange(queue.waiting()[0]));
    hasSent ||= !failure;
  }
  gone[failure === "gone" ? "add" : "delete"](queue.id);
  document.dispatchEvent(new CustomEvent("courier:tried", { detail: { id: queue.id, hasSent } }));
  return failure;
}

function deliver(id) {
  if (!rounds.has(id)) rounds.set(id, empty(queueOf(id)).finally(() => rounds.delete(id)));
  return rounds.get(id);
}

// An open notebook sends its own.
async function deliverAll() {
  const due = notebooksWith("outbox").filter((id) => !gone.has(id) && queueOf(id).url !== location.pathname);
  const failures = await Promise.all(due.map(deliver));
  clearTimeout(retry);
  if (failures.some(Boolean)) retry = setTimeout(deliverAll, RETRY_MS);
}

// `data-export` is a notebook's id, or empty for all of them.
async function exportBy(link) {
  const ids = link.dataset.export ? [link.dataset.export] : [...new Set(["outbox", "refused"].flatMap(notebooksWith))];
  const waiting = ids.filter((id) => queueOf(id).waiting().length);
  const failures = await Promise.all(waiting.map(deliver));
  // A server that can't store any more can still export what it has.
  if (failures.includes("offline") || (waiting.length && gone.has(link.dataset.export))) return showToast(notExported);
  const count = ids.map(queueOf).flatMap((queue) => [...queue.standing(), ...queue.refused()]).length;
  if (count) showToast(fill(exportLacks, { count }));
  const refusal = await (top.phone?.download ?? fetchFile)(link.href);
  if (refusal !== null) showToast(parsed(refusal).querySelector(".toast")?.textContent ?? byId("toast").dataset.unreachable);
  else if (link.dataset.leftOut) htmx.ajax("GET", link.dataset.leftOut, "#toast").catch(() => {});
}

/** Gives the reply's text if it is no file. */
async function fetchFile(address) {
  try {
    const reply = await ask(address);
    const body = await reply.blob();
    const file = fileIn(reply.headers, body);
    if (!file) return await body.text();
    save(file);
    return null;
  } catch {
    return "";
  }
}

const offered = () => document.querySelector("[data-copy]")?.dataset.copy;
const showOffer = () => document.documentElement.classList.toggle("at-risk", areGamesAtRisk() && !local.get(`copied:${offered()}`));

async function save(file) {
  const outcome = await saveFile(file);
  if (outcome === "impossible") showToast(cannotSave);
  if (outcome === "saved" && offered()) local.set(`copied:${offered()}`, true);
  if (outcome === "late") {
    byId("save-file").onclick = () => save(file);
    byId("file-ready").showModal();
  }
  showOffer();
}

/** On the phone alone, a file is saved by whichever page is open when it is ready. */
function heedPhone() {
  const file = top.phone?.files.shift();
  if (file) save(file);
  showOffer();
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[download]");
  if (!link || event.defaultPrevented) return;
  event.preventDefault();
  if (link.ariaBusy) return;
  link.ariaBusy = "true";
  await exportBy(link).finally(() => (link.ariaBusy = null));
});
window.addEventListener("phone:changed", heedPhone);
document.addEventListener("htmx:afterSwap", showOffer);
heedPhone();

// Going back may bring this page out of the browser's memory, with new changes waiting.
window.addEventListener("pageshow", ({ persisted }) => persisted && deliverAll());
window.addEventListener("online", deliverAll);
deliverAll();
