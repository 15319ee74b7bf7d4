// Changes wait here, on the phone, until the server has confirmed them. They go in order, and each has an id,
// so sending one again is harmless. Each has a storage key of its own, so two tabs can't overwrite each other.
import { BACKGROUND, newId } from "../requests.js";
import { local } from "../storage.js";
import { table } from "./facts.js";

const WAITING = `outbox:${table.id}:`;
const REFUSED = `refused:${table.id}:`;
// Trying again can't change these answers. Any other failure may pass.
const FINAL = [400, 409, 413, 422];
const RETRY_MS = 2000;
const TIMEOUT_MS = 12000;

const all = (start) => local.keys(start).map((key) => ({ key, ...local.get(key) }));

export class Outbox {
  isOffline = false;
  trouble = "";
  #isBusy = false;
  #wantsNews = false;
  #retry;

  // `onReply` gets the HTML of the notebook as it now stands. `onChange` is told when there is something to redraw.
  constructor(onReply, onChange) {
    Object.assign(this, { onReply, onChange });
  }

  waiting = () => all(WAITING).filter((item) => item.change);
  refused = () => all(REFUSED);

  // `draft` is what the change was made from, if anything. Returns the change's id.
  add(change, label, draft) {
    const last = Number(this.waiting().at(-1)?.key.slice(WAITING.length).split(":")[0] ?? 0);
    const id = newId();
    // A phone's clock can be set back, so the order never rests on it alone.
    const order = String(Math.max(Date.now(), last + 1)).padStart(16, "0");
    local.set(`${WAITING}${order}:${id}`, { change: { id, seating: table.seating, ...change }, label, draft });
    this.send();
    return id;
  }

  dismiss(key) {
    local.remove(key);
    this.onChange();
  }

  refresh() {
    this.#wantsNews = true;
    this.send();
  }

  // Asks whether another device has changed the notebook since this version. It also notices a lost connection.
  async check(version) {
    if (this.#isBusy || this.isOffline) return;
    const reply = await fetch(`${table.url}/live?unless=${version}`, { headers: { "HX-Request": "true", ...BACKGROUND } }).catch(() => null);
    if (reply?.status !== 204) this.refresh();
  }

  async send() {
    if (this.#isBusy) return;
    this.#isBusy = true;
    clearTimeout(this.#retry);
    try {
      while (this.waiting().length || this.#wantsNews) await this.#exchange(this.waiting()[0]);
      this.isOffline = false;
    } catch {
      this.isOffline = this.#wantsNews = true;
      this.#retry = setTimeout(() => this.send(), RETRY_MS);
    }
    this.#isBusy = false;
    this.onChange();
  }

  async #exchange(item) {
    this.#wantsNews = false;
    this.trouble = "";
    const reply = await fetch(`${table.url}/${item ? "changes" : "live"}`, {
      headers: { "Content-Type": "application/json", "HX-Request": "true" },
      signal: AbortSignal.timeout?.(TIMEOUT_MS),
      ...(item && { method: "POST", body: JSON.stringify(item.change) }),
    });
    const html = await reply.text();
    if (reply.headers.has("Casefile-Version")) {
      if (item) local.remove(item.key);
      this.isOffline = false;
      return this.onReply(html);
    }
    const reason = new DOMParser().parseFromString(html, "text/html").querySelector(".toast")?.textContent;
    if (!(item && reason && FINAL.includes(reply.status))) {
      this.trouble = reason ?? "";
      throw new Error(`status ${reply.status}`);
    }
    local.set(REFUSED + item.change.id, { label: item.label, cards: item.change.entries && item.draft.cards, reason });
    local.remove(item.key);
    this.#wantsNews = true;
  }
}
