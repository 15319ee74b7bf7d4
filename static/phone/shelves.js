// IndexedDB as promises. Each site has databases of its own, since several may share a host.
const PATIENCE_SECONDS = 15;

export const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Safari may never answer. Only the seconds in sight count, since a page in the background is frozen. */
function inTime(work) {
  let seconds = 0;
  let timer;
  const late = new Promise((_, reject) => {
    timer = setInterval(() => {
      if (!document.hidden && (seconds += 1) >= PATIENCE_SECONDS) reject(new DOMException("The storage doesn't answer.", "TimeoutError"));
    }, 1000);
  });
  return Promise.race([work, late]).finally(() => clearInterval(timer));
}

export async function openShelf(name, site) {
  const opening = indexedDB.open(`casefile ${name} ${new URL(site).pathname}`);
  opening.onupgradeneeded = () => opening.result.createObjectStore("items");
  const database = await inTime(settled(opening));

  /** Runs `work` on the items in one transaction, and gives its result once all of it is on the disk. */
  async function transact(mode, work) {
    const transaction = database.transaction("items", mode, { durability: "strict" });
    const ended = new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
    let result;
    try {
      result = await work(transaction.objectStore("items"));
    } catch (error) {
      if (!transaction.error) transaction.abort();
      throw error;
    }
    if ((await ended).type === "abort") throw transaction.error ?? new Error("The transaction was aborted.");
    return result;
  }
  return (mode, work) => inTime(transact(mode, work));
}
