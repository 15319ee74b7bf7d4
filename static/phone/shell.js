// The site's own page: it installs the site, runs Python, and answers for the app in its frame.
import { local } from "../js/storage.js";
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
  showState("starting", null);
  const tabs = new BroadcastChannel(`casefile ${site}`);
  tabs.postMessage("taking over");
  const takenOver = new Promise((_, reject) => (tabs.onmessage = () => reject(new TakenOver())));
  const python = new Python(() => document.getElementById("splash").hidden || showState("preparing", null));
  try {
    const disk = await takeDisk(site).catch((error) => Promise.reject(new Stop(error?.name === "QuotaExceededError" ? "full" : "blocked", error)));
    serve(python, disk);
    await Promise.race([takenOver, python.run(site, release, disk, onReady)]);
  } finally {
    navigator.serviceWorker.onmessage = navigator.serviceWorker.oncontrollerchange = null;
    python.stop();
    frame.remove();
  }
}

function serve(python, disk) {
  const lastPage = new LastPage(site, release);
  phone.answer = async (request, body) => {
    const kept = !python.isReady && request.isPage && request.method === "GET" && lastPage.replyTo(request.url, disk);
    if (kept) return kept;
    if (request.isPage && !python.isReady) document.body.classList.add("waiting");
    request.headers["accept-language"] = navigator.languages.join(",");
    const reply = await python.answer(request, body);
    lastPage.note(request, reply, disk);
    if (request.isPage) local.set("preferences", reply.cookies);
    if (reply.isUnsaved || (phone.isFull && reply.changed?.blocks.length)) note({ isFull: Boolean(reply.isUnsaved) });
    return { status: reply.status, headers: reply.headers, body: reply.body };
  };
  navigator.serviceWorker.onmessage = async ({ data: { request, body }, ports: [port] }) => {
    if (request) port.postMessage(await phone.answer(request, body));
  };
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
  frame.src = linked() ?? lastPage.url ?? `${site}app/`;
  frame.addEventListener("load", () => {
    showState(null);
    document.title = frame.contentDocument?.title ?? document.title;
    Object.assign(document.documentElement.dataset, frame.contentDocument?.documentElement.dataset);
    frame.focus();
  });
  // Any other page waits for Python here, since a browser gives up on a service worker that is slow to answer.
  if (lastPage.replyTo(frame.src, disk)) document.body.append(frame);
  addEventListener("hashchange", () => (frame.src = linked() ?? frame.src));
}

/** A page of the app that the address names after its #. */
function linked() {
  const url = location.hash.startsWith("#/") && new URL(`app${location.hash.slice(1)}`, site).href;
  if (location.hash) history.replaceState(null, "", site);
  return url && url.startsWith(`${site}app/`) ? url : null;
}

function onReady() {
  if (!frame.isConnected) document.body.append(frame);
  document.body.classList.remove("waiting");
  performance.mark("python-ready");
  note({ isReady: true });
  watchForUpdate((update) => note({ update }));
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
