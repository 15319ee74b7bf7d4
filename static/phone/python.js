// The queue in front of Python. A reply leaves only once its change is on the disk, and a tap goes before slow work.
import { Stop } from "./release.js";

const SIGINT = 2;
const FAILURES = { TooNew: "newer", CompileError: "unsupported", LinkError: "unsupported" };

const isRead = ({ request }) => request.method === "GET";
const isBackground = ({ request }) => "casefile-background" in request.headers;

export class Python {
  isReady = false;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  // Without shared memory, slow work runs to its end.
  #interrupt = self.SharedArrayBuffer ? new Int32Array(new SharedArrayBuffer(4)) : null;
  #waiting = [];
  #wake = () => {};
  #onProgress;

  constructor(onProgress) {
    this.#onProgress = onProgress;
  }

  /** Answers for as long as it can, and then rejects. */
  async run(site, release, disk, onReady) {
    const { cookies } = disk.head;
    const { changed } = await this.#ask("start", { site, release, cookies, blocks: disk.blocks.splice(0), interrupt: this.#interrupt });
    if (changed.blocks.length && !(await this.#save(disk, changed, cookies))) throw new Stop("full");
    this.isReady = true;
    onReady();
    for (;;) {
      while (!this.#waiting.length) await new Promise((resolve) => (this.#wake = resolve));
      await this.#serve(this.#next(), disk);
    }
  }

  answer(request, body) {
    return new Promise((resolve) => {
      const job = { request, body, resolve };
      this.#waiting.push(job);
      if (this.#interrupt && !isBackground(job)) this.#interrupt[0] = SIGINT;
      this.#wake();
    });
  }

  stop() {
    this.#worker.terminate();
  }

  // Changes in their order, then what the player asked for last, then the rest.
  #next() {
    const waiting = this.#waiting;
    const job = waiting.find((one) => !isRead(one)) ?? waiting.findLast((one) => !isBackground(one)) ?? waiting[0];
    this.#waiting = waiting.filter((one) => one !== job);
    return job;
  }

  async #serve(job, disk) {
    const { request, body } = job;
    this.#interrupt?.fill(0);
    // A turn goes to the disk while Python draws the reply. If that fails, it shows where it is awaited.
    let saving;
    const answered = this.#ask("answer", { request, body }, (changed) => {
      if (changed.blocks.length) (saving = this.#save(disk, changed, disk.head.cookies, answered)).catch(() => {});
    });
    let reply = await answered;
    const cookies = reply.cookies ?? disk.head.cookies;
    const isChange = reply.changed.blocks.length > 0;
    if (isChange || disk.isCleared || JSON.stringify(cookies) !== JSON.stringify(disk.head.cookies)) {
      const isSaved = await (saving ?? this.#save(disk, reply.changed, cookies));
      // A language that can't be remembered still holds for now, so that the games can be exported.
      if (isChange && !isSaved) reply = { ...(await this.#ask("refuse", { request })), isUnsaved: true };
    }
    if (reply.isInterrupted) this.#waiting.unshift(job);
    else job.resolve(reply);
  }

  #save(disk, changed, cookies, answered = Promise.resolve()) {
    return disk.save(changed, cookies, () => answered.then(() => this.#ask("whole")));
  }

  #ask(task, values, onChanged) {
    return new Promise((resolve, reject) => {
      this.#worker.onerror = ({ message }) => reject(new Stop("failed", { message }));
      this.#worker.onmessage = ({ data: { result, failure, progress, changed } }) => {
        if (progress) this.#onProgress(progress);
        else if (changed) onChanged(changed);
        else if (failure) reject(new Stop(FAILURES[failure.kind] ?? "failed", { message: failure.text }));
        else resolve(result);
      };
      this.#worker.postMessage({ task, ...values });
    });
  }
}
