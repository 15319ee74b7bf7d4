// Sends the open notebook's waiting changes, and keeps its page up with the server.
import { BACKGROUND } from "../requests.js";
import { table } from "./facts.js";
import { Queue } from "./queue.js";

const RETRY_MS = 2000;

export class Outbox extends Queue {
  // Of the last exchange, if it failed.
  failure;
  reason;
  #isBusy = false;
  #wantsNews = false;
  #retry;

  // `onReply` gets the HTML of the notebook as it now stands. `onChange` is told when there is something to redraw.
  constructor(onReply, onChange) {
    super(table.id, table.url);
    Object.assign(this, { onReply, onChange });
  }

  add(change, label, draft) {
    const id = super.add({ seating: table.seating, seats: table.seats, ...change }, label, draft);
    this.send();
    return id;
  }

  dismiss(key) {
    super.dismiss(key);
    this.onChange();
  }

  refresh() {
    this.#wantsNews = true;
    this.send();
  }

  // Asks whether another device has changed the notebook since this version. It also notices a lost connection.
  async check(version) {
    if (this.#isBusy || this.failure) return;
    const reply = await fetch(`${table.url}/live?unless=${version}`, { headers: { "HX-Request": "true", ...BACKGROUND } }).catch(() => null);
    if (reply?.status !== 204) this.refresh();
  }

  async send() {
    if (this.#isBusy) return;
    this.#isBusy = true;
    clearTimeout(this.#retry);
    try {
      while (this.waiting().length || this.#wantsNews) {
        this.#wantsNews = false;
        const { html, failure, reason } = await this.exchange(this.waiting()[0]);
        Object.assign(this, { failure, reason });
        if (html) this.onReply(html);
        else this.#wantsNews = true;
        if (failure) break;
      }
    } finally {
      this.#isBusy = false;
      if (this.failure) this.#retry = setTimeout(() => this.send(), RETRY_MS);
      this.onChange();
    }
  }
}
