// The database's file on the phone's disk, in blocks, so that a turn writes only what it changed.
// The last tab to open takes the disk. Each write checks for that in its own transaction, so two tabs never mix.
import { newId } from "../js/requests.js";
import { Stop } from "./release.js";
import { openShelf, settled } from "./shelves.js";

const BLOCKS = IDBKeyRange.bound(0, Infinity);
const AT_OPENING = { QuotaExceededError: "full", SecurityError: "blocked", InvalidStateError: "blocked" };

export class TakenOver extends Error {}
class Cleared extends Error {}

export async function takeDisk(site) {
  const me = newId();
  let shelf;

  async function transact(mode, work) {
    try {
      return await (shelf ??= await openShelf("games", site))(mode, work);
    } catch (error) {
      if (error instanceof TakenOver || error instanceof Cleared || error?.name === "TimeoutError") throw error;
      // A browser drops the connection when it clears the storage, and Safari in the background too.
      return (shelf = await openShelf("games", site))(mode, work);
    }
  }

  // "first" names whoever found the disk empty. While it stays, the disk is still the one that this tab has read.
  let [first, head, blocks] = await transact("readwrite", async (items) => {
    const [first = me, ...rest] = await Promise.all([items.get("first"), items.get("head"), items.getAll(BLOCKS)].map(settled));
    items.put(first, "first");
    items.put(me, "holder");
    return [first, ...rest];
  }).catch((error) => Promise.reject(new Stop(AT_OPENING[error?.name] ?? "lost", error)));

  function put(items, next, changed) {
    for (const [number, block] of changed.blocks) items.put(block, number);
    items.delete(IDBKeyRange.bound(changed.count, Infinity));
    items.put(next, "head");
  }

  const write = (next, changed) =>
    transact("readwrite", async (items) => {
      // Asked for along with the writes, to save a round trip. If it fails, so does the transaction.
      const marks = Promise.all([items.get("first"), items.get("holder")].map(settled)).catch(() => [first, me]);
      put(items, next, changed);
      const [found, holder] = await marks;
      if (found !== first) throw new Cleared();
      if (holder !== me) throw new TakenOver();
    });

  async function refill(next, whole) {
    const fresh = newId();
    await transact("readwrite", async (items) => {
      // Another tab has begun anew there, and may have games of its own by now.
      if (await settled(items.get("holder"))) throw new Cleared();
      items.put(fresh, "first");
      items.put(me, "holder");
      put(items, next, whole);
    });
    first = fresh;
  }

  const disk = {
    blocks,
    head: head ?? { writes: 0, cookies: {} },
    // The browser has cleared the storage, and only Python has the games.
    isCleared: false,
    async look() {
      const found = await transact("readonly", (items) => settled(items.get("first"))).catch(() => first);
      return (disk.isCleared = found !== first);
    },
    /** False if there is no room for it. `whole` gives every block, for a disk that has been cleared. */
    async save(changed, cookies, whole) {
      const next = { writes: disk.head.writes + 1, cookies };
      try {
        await write(next, changed).catch(async (error) => {
          if (!(error instanceof Cleared)) throw error;
          disk.isCleared = true;
          await refill(next, await whole());
        });
      } catch (error) {
        if (error instanceof Cleared || error?.name === "QuotaExceededError") return false;
        throw error instanceof TakenOver ? error : new Stop("lost", error);
      }
      Object.assign(disk, { head: next, isCleared: false });
      return true;
    },
  };
  return disk;
}
