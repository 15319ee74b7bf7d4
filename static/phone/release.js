// Puts the site on the phone, and watches for a newer release.
import { session } from "../js/storage.js";

const RELOADED = "reloaded-for-worker";
const CHECK_MS = 60 * 60 * 1000;

export class Stop extends Error {
  /** `state` is what the page says about it. */
  constructor(state, cause) {
    super(state, { cause });
    this.state = state;
  }
}

/** The first visit. It ends in a reload, since only a page that the service worker made has shared memory. */
export async function install() {
  let failure;
  navigator.serviceWorker.addEventListener("message", ({ data }) => {
    if (data.progress && !failure) showState("downloading", data.progress);
    failure ??= data.failure;
  });
  navigator.serviceWorker.startMessages();
  const registration = await navigator.serviceWorker.register("service-worker.js").catch((error) => {
    throw new Stop(error.name === "TypeError" ? "unreachable" : "blocked", error);
  });
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  if (worker?.state !== "activated") {
    failure ??= "unknown";
    throw new Stop(failure === "QuotaExceededError" ? "full" : "unreachable");
  }
  // A browser that bypasses its service worker would reload for ever.
  if (Date.now() - session.get(RELOADED) < 3000) throw new Stop("blocked");
  session.set(RELOADED, Date.now());
  location.reload();
}

/** Tells `note` of a newer release: that it broke off, or that it is here whole, and how to switch to it. */
export async function watchForUpdate(note) {
  session.remove(RELOADED);
  const registration = await navigator.serviceWorker.ready;
  const offer = () => registration.waiting && note({ update: () => registration.waiting?.postMessage("update"), isUpdateBroken: false });
  function follow() {
    registration.installing?.addEventListener("statechange", ({ target }) => {
      if (target.state === "redundant" && !registration.waiting) note({ isUpdateBroken: true });
      else offer();
    }, { once: true });
  }
  registration.addEventListener("updatefound", follow);
  follow();
  offer();
  // An installed app may stay open for weeks.
  const check = () => registration.update().catch(() => {});
  addEventListener("online", check);
  setInterval(check, CHECK_MS);
  check();
}
