// Sends waiting changes from any page of the app, and before an export.
import { showToast } from "../toast.js";
import { Queue, waitingNotebooks } from "./queue.js";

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
  if (failure === "gone") gone.add(queue.id);
  document.dispatchEvent(new CustomEvent("courier:tried", { detail: { id: queue.id, hasSent } }));
  return failure;
}

function deliver(id) {
  if (!rounds.has(id)) rounds.set(id, empty(queueOf(id)).finally(() => rounds.delete(id)));
  return rounds.get(id);
}

// An open notebook sends its own.
async function deliverAll() {
  const due = waitingNotebooks().filter((id) => !gone.has(id) && queueOf(id).url !== location.pathname);
  const failures = await Promise.all(due.map(deliver));
  clearTimeout(retry);
  if (failures.some(Boolean)) retry = setTimeout(deliverAll, RETRY_MS);
}

function warnOfGaps(queue) {
  const count = queue.waiting().length + queue.refused().length;
  if (count) showToast(exportLacks.replace("{count}", count));
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-export]");
  if (!link || event.defaultPrevented) return;
  const queue = queueOf(link.dataset.export);
  if (!queue.waiting().length) return warnOfGaps(queue);
  event.preventDefault();
  if (link.ariaBusy) return;
  link.ariaBusy = "true";
  const failure = await deliver(queue.id);
  link.ariaBusy = null;
  // A server that can't store any more can still export what it has.
  if (failure && failure !== "trouble") return showToast(notExported);
  warnOfGaps(queue);
  const plain = document.body.appendChild(Object.assign(document.createElement("a"), { href: link.href, download: "" }));
  plain.click();
  plain.remove();
});

// Going back may bring this page out of the browser's memory, with new changes waiting.
window.addEventListener("pageshow", ({ persisted }) => persisted && deliverAll());
window.addEventListener("online", deliverAll);
deliverAll();
