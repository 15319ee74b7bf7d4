// Changes wait here, on the phone, until the server has confirmed them. They go in order, and each has an id,
// so sending one again is harmless. Each has a storage key of its own, so two tabs can't overwrite each other.
import { ask, newId, parsed } from "../requests.js";
import { local } from "../storage.js";

// Trying again can't change these answers. Any other failure may pass.
const FINAL = [400, 409, 413, 422];
const TIMEOUT_MS = 12000;

const stored = (start) => local.keys(start).map((key) => ({ key, ...local.get(key) }));

// `kind` is "outbox" or "refused".
export const notebooksWith = (kind) => [...new Set(local.keys(`${kind}:`).map((key) => key.split(":")[1]))];
export const shownCards = (change) => (change.entries ?? []).flatMap(({ shown = [] }) => shown.map(({ card }) => card)).filter(Boolean);
export const isAnswer = ({ change }) => "topic" in change;

// What the waiting changes make of `start`, each by `after`. `standing` is what waits, less what was undone meanwhile.
export function played(waiting, start = {}, after = (now) => now) {
  const steps = { undo: [], redo: [] };
  let now = { ...start, standing: [] };
  for (const item of waiting) {
    const { action } = item.change;
    const next = { ...after(now, item), standing: [...now.standing, item] };
    if (action in steps) steps[action === "undo" ? "redo" : "undo"].push(now);
    // Only the server knows whether an answer to a prompt is a step, so no undo reaches past one.
    else Object.assign(steps, { undo: isAnswer(item) ? [] : [...steps.undo, now], redo: [] });
    now = steps[action]?.pop() ?? next;
  }
  return { ...now, undone: steps.redo.at(-1) };
}

export class Queue {
  constructor(id, url) {
    Object.assign(this, { id, url });
  }

  waiting = () => stored(`outbox:${this.id}:`).filter((item) => item.change);
  standing = () => played(this.waiting()).standing;
  refused = () => stored(`refused:${this.id}:`);

  // `draft` is what the change was made from, if anything. Returns the change's id.
  add(change, label, draft) {
    const last = Number(this.waiting().at(-1)?.key.split(":")[2] ?? 0);
    const id = newId();
    // A phone's clock can be set back, so the order never rests on it alone.
    const order = String(Math.max(Date.now(), last + 1)).padStart(16, "0");
    local.set(`outbox:${this.id}:${order}:${id}`, { change: { id, made: Date.now(), ...change }, label, draft });
    return id;
  }

  // Sends one change, or with none asks for news. Gives the notebook's `html`, or nothing if the change was refused
  // for good, or a `failure`: "offline", "gone" (deleted, or this phone is shut out), or "trouble" with its `reason`.
  async exchange(item) {
    // A shared table gets nothing before the last has come, since that may undo or correct the others.
    const more = this.waiting().length > 1;
    const reply = await ask(`${this.url}/${item ? "changes" : "live"}`, { "Content-Type": "application/json" }, {
      signal: AbortSignal.timeout?.(TIMEOUT_MS),
      ...(item && { method: "POST", body: JSON.stringify({ ...item.change, sent: item.change.made && Date.now(), more }) }),
    });
    const html = await reply?.text().catch(() => "");
    if (!html) return { failure: "offline" };
    if (reply.headers.has("Casefile-Version")) {
      if (item) local.remove(item.key);
      return { html };
    }
    const reason = parsed(html).querySelector(".toast")?.textContent;
    if (!reason) return { failure: "offline" };
    if (!(item && FINAL.includes(reply.status))) return { failure: reply.status === 404 ? "gone" : "trouble", reason };
    const { change, label, draft } = item;
    local.set(`refused:${this.id}:${change.id}`, { label, cards: change.entries && draft?.cards, shown: shownCards(change), reason });
    local.remove(item.key);
    return {};
  }
}
