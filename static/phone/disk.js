// The database's file on the phone's disk, in blocks, so that a turn writes only what it changed.
// The last tab to open takes the disk. Each write checks for that in its own transaction, so two tabs never mix.
import { newId } from "../js/requests.js";
import { openShelf, settled } from "./shelves.js";

const BLOCKS = IDBKeyRange.bound(0, Infinity);

export class TakenOver extends Error {}

export async function takeDisk(site) {
  const me = newId();
  let transact = await openShelf("games", site);
  const [head, blocks] = await transact("readwrite", (items) => {
    items.put(me, "holder");
    return Promise.all([settled(items.get("head")), settled(items.getAll(BLOCKS))]);
  });

  const write = (next, changed) =>
    transact("readwrite", async (items) => {
      // Asked for along with the writes, to save a round trip. If it fails, so does the transaction.
      const holder = settled(items.get("holder")).catch(() => me);
      for (const [number, block] of changed.blocks) items.put(block, number);
      items.delete(IDBKeyRange.bound(changed.count, Infinity));
      items.put(next, "head");
      if ((await holder) !== me) throw new TakenOver();
    });

  const disk = {
    blocks,
    head: head ?? { writes: 0, cookies: {} },
    async save(changed, cookies) {
      const next = { writes: disk.head.writes + 1, cookies };
      await write(next, changed).catch(async (error) => {
        if (error instanceof TakenOver) throw error;
        // Safari drops the connection of an app that has been in the background.
        transact = await openShelf("games", site);
        await write(next, changed);
      });
      disk.head = next;
    },
  };
  return disk;
}
