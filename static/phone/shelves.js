// IndexedDB as promises. Each site has databases of its own, since several may share a host.
export const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export async function openShelf(name, site) {
  const opening = indexedDB.open(`casefile ${name} ${new URL(site).pathname}`);
  opening.onupgradeneeded = () => opening.result.createObjectStore("items");
  const database = await settled(opening);

  /** Runs `work` on the items in one transaction, and gives its result once all of it is on the disk. */
  return async function transact(mode, work) {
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
  };
}
