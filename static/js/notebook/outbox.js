// Sends the open notebook's waiting changes, and keeps its page up with the server.
import { BACKGROUND, ask } from "../requests.js";
import { local } from "../storage.js";
import { table } from "./facts.js";
import { state } from "./live.js";
import { Queue } from "./queue.js";

const RETRY_MS = 2000;

export class Outbox extends Queue {
  // Of the last exchange, if it failed.
  failure;
  reason;
  #isBusy = false;
  #wantsNews = false;
  #retry;
  #form;

  // `onReply` gets the HTML of the notebook as it now stands. `onChange` is told when there is something to redraw.
  constructor(onReply, onChange) {
    super(table.id, table.url);
    Object.assign(this, { onReply, onChange });
    // Such a form needs the waiting turns. And a reply to one of them may reload the page, which would call it off.
    document.addEventListener("submit", (event) => {
      if (!event.target.matches("[data-after-outbox]")) return;
      event.preventDefault();
      this.#form = event.target;
      event.submitter?.setAttribute("aria-busy", true);
      this.send();
    });
    addEventListener("pageshow", ({ persisted }) => persisted && this.#form && location.reload());
  }

  add(change, label, draft) {
    // What the page showed: the version, or what the last waiting change had made of it.
    const base = change.base ?? this.waiting().at(-1)?.change.id ?? state.version;
    const id = super.add({ seating: table.seating, seats: table.seats, ...change, base }, label, draft);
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
    if (this.#isBusy || this.failure) return;
    const reply = await ask(`${table.url}/live?unless=${version}`, BACKGROUND);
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
        if (this.waiting().length || this.#wantsNews) this.onChange();
      }
    } finally {
      this.#isBusy = Boolean(this.#form);
      if (this.#form) this.#form.submit();
      else if (this.failure) this.#retry = setTimeout(() => this.send(), RETRY_MS);
      this.onChange();
    }
  }
}
