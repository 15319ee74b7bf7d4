// Sends waiting changes from any page of the app, and before an export.
import { showToast } from "../toast.js";
import { Queue, notebooksWith } from "./queue.js";

const RETRY_MS = 5000;
const { url, exportLacks, notExported } = JSON.parse(document.getElementById("courier").textContent);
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

function warnOfGaps(ids) {
  const count = ids.map(queueOf).flatMap((queue) => [...queue.waiting(), ...queue.refused()]).length;
  if (count) showToast(exportLacks.replace("{count}", count));
}

// `data-export` is a notebook's id, or empty for all of them.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-export]");
  if (!link || event.defaultPrevented) return;
  const ids = link.dataset.export ? [link.dataset.export] : [...new Set(["outbox", "refused"].flatMap(notebooksWith))];
  if (!ids.some((id) => queueOf(id).waiting().length)) return warnOfGaps(ids);
  event.preventDefault();
  if (link.ariaBusy) return;
  link.ariaBusy = "true";
  const failures = await Promise.all(ids.map(deliver));
  link.ariaBusy = null;
  // A server that can't store any more can still export what it has.
  if (failures.includes("offline") || gone.has(link.dataset.export)) return showToast(notExported);
  warnOfGaps(ids);
  const plain = document.body.appendChild(Object.assign(document.createElement("a"), { href: link.href, download: "" }));
  plain.click();
  plain.remove();
});

// Going back may bring this page out of the browser's memory, with new changes waiting.
window.addEventListener("pageshow", ({ persisted }) => persisted && deliverAll());
window.addEventListener("online", deliverAll);
deliverAll();
