// The site's own page: it installs the site, runs Python, and answers for the app in its frame.
import { local, session } from "../js/storage.js";
import { TakenOver, takeDisk } from "./disk.js";
import { Python } from "./python.js";
import { install, Stop, watchForUpdate } from "./release.js";
import { LastPage } from "./reopening.js";

const site = new URL("./", location.href).href;
const release = JSON.parse(document.getElementById("release").textContent);
const frame = Object.assign(document.createElement("iframe"), { title: "Casefile" });

// What the frame's pages use. The home page tells the player about it, and listens for "phone:changed".
const phone = (window.phone = { isReady: false, isFull: false, isKept: null, update: null, install: null });
function note(news) {
  Object.assign(phone, news);
  frame.contentWindow?.dispatchEvent(new Event("phone:changed"));
}
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  note({ install: () => event.prompt().finally(() => note({ install: null })) });
});

async function run() {
  if (!navigator.serviceWorker) throw new Stop("blocked");
  if (!navigator.serviceWorker.controller) return install();
  const tabs = new BroadcastChannel(`casefile ${site}`);
  tabs.postMessage("taking over");
  const takenOver = new Promise((_, reject) => (tabs.onmessage = () => reject(new TakenOver())));
  const python = new Python((share) => document.getElementById("splash").hidden || showState("starting", share));
  try {
    const disk = await takeDisk(site).catch((error) => Promise.reject(new Stop(error?.name === "QuotaExceededError" ? "full" : "blocked", error)));
    serve(python, disk);
    await Promise.race([takenOver, python.run(site, release, disk, onReady)]);
  } finally {
    navigator.serviceWorker.onmessage = navigator.serviceWorker.oncontrollerchange = null;
    // A link that is opened in this tab from here on stays in the address, for the reload.
    onhashchange = null;
    python.stop();
    frame.remove();
  }
}

function serve(python, disk) {
  const lastPage = new LastPage(site, release);
  phone.answer = async (request, body) => {
    const kept = !python.isReady && request.isPage && request.method === "GET" && lastPage.replyTo(request.url, disk);
    if (kept) return kept;
    request.headers["accept-language"] = navigator.languages.join(",");
    // A hint or a reason that is tapped for before Python is ready would otherwise seem dead.
    const isAwaited = request.isPage || (!python.isReady && request.method === "GET" && navigator.userActivation?.isActive);
    const reply = await (isAwaited ? awaited(python.answer(request, body)) : python.answer(request, body));
    // An export's address was opened as a page, which would leave the frame empty.
    if (request.isPage && saveFile(reply)) return { status: 303, headers: [["Location", `${site}app/`]] };
    lastPage.note(request, reply, disk);
    if (request.isPage) local.set("preferences", reply.cookies);
    if (reply.isUnsaved || (phone.isFull && reply.changed?.blocks.length)) note({ isFull: Boolean(reply.isUnsaved) });
    return { status: reply.status, headers: reply.headers, body: reply.body };
  };
  // Here and not in the frame, whose page may be gone before the file is ready. Gives the reply if it is no file.
  phone.download = async (url) => {
    const reply = await awaited(phone.answer({ url, method: "GET", headers: { "hx-request": "true" } }, new Uint8Array()));
    return saveFile(reply) ? null : new TextDecoder().decode(reply.body);
  };
  navigator.serviceWorker.onmessage = async ({ data: { request, body }, ports: [port] }) => {
    if (request) port.postMessage(await phone.answer(request, body));
  };
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
  frame.src = linked() ?? lastPage.url ?? `${site}app/`;
  // Whoever opens Casefile may not be the one who last held a shared phone. static/js/game/cover.js reads this.
  session.set(`cover:${new URL(frame.src).pathname}`, true);
  frame.addEventListener("load", () => {
    showState(null);
    document.title = frame.contentDocument?.title ?? document.title;
    Object.assign(document.documentElement.dataset, frame.contentDocument?.documentElement.dataset);
    frame.focus();
  });
  // Any other page waits for Python here, since a browser gives up on a service worker that is slow to answer.
  if (lastPage.replyTo(frame.src, disk)) document.body.append(frame);
  onhashchange = () => (frame.src = linked() ?? frame.src);
}

/** Shows a bar while the player waits for this. */
function awaited(reply) {
  const bar = document.body.appendChild(Object.assign(document.createElement("div"), { className: "waiting" }));
  return reply.finally(() => bar.remove());
}

/** Says whether the reply was a file. */
function saveFile({ headers, body }) {
  const [, download] = /filename="(.+)"/.exec(new Headers(headers).get("Content-Disposition")) ?? [];
  if (!download) return false;
  const href = URL.createObjectURL(new Blob([body], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download }).click();
  return true;
}

/** A page of the app that the address names after its #. */
function linked() {
  const url = location.hash.startsWith("#/") && new URL(`app${location.hash.slice(1)}`, site).href;
  if (location.hash) history.replaceState(null, "", site);
  return url && url.startsWith(`${site}app/`) ? url : null;
}

function onReady() {
  if (!frame.isConnected) document.body.append(frame);
  performance.mark("python-ready");
  note({ isReady: true });
  watchForUpdate(note);
  askToKeep();
}

// Firefox asks the player, who may never answer.
async function askToKeep() {
  note({ isKept: Boolean(await navigator.storage?.persisted?.()) });
  if (!phone.isKept) note({ isKept: Boolean(await navigator.storage?.persist?.()) });
}

run().catch((error) => {
  const state = error instanceof TakenOver ? "elsewhere" : (error.state ?? "failed");
  showState(state);
  if (state === "failed") document.getElementById("cause").textContent = error.cause?.message ?? error.message;
});
