// Remembers the page that was open, so that it is back at once, while Python is still starting.
import { local } from "../js/storage.js";

export class LastPage {
  #key;
  #release;
  #kept;

  constructor(site, release) {
    this.#key = `last-page:${site}`;
    this.#release = JSON.stringify(release);
    this.#kept = local.get(this.#key);
  }

  get url() {
    return this.#kept?.url;
  }

  /** The browser may have been killed before it stored the latest. An old pad would offer the wrong asker. */
  replyTo(url, disk) {
    const kept = this.#kept;
    const isCurrent = kept?.release === this.#release && local.get(`${this.#key}:writes`) === disk.head.writes;
    return isCurrent && kept.url === url ? kept.reply : null;
  }

  /** A game's page is never kept, since by now it may be somebody else's turn to hold the phone. */
  note(request, { status, headers, body }, disk) {
    local.set(`${this.#key}:writes`, disk.head.writes);
    if (!request.isPage) return;
    const isKept = status === 200 && headers.some(([name]) => name === "Casefile-Keep");
    // A query brings news, such as "The notebook is deleted", that would be stale by the next start.
    const url = isKept ? request.url.split("?")[0] : request.url;
    const reply = isKept && url === request.url ? { status, headers, body: new TextDecoder().decode(body) } : null;
    const isShown = status === 200 && request.method === "GET";
    this.#kept = isShown ? { url, release: this.#release, reply } : null;
    local.set(this.#key, this.#kept);
  }
}
