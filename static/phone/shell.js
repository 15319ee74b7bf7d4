// The site's own page: it installs the site, runs Python, and answers for the app in its frame.
import { fileIn, isInAppleBrowser, saveFile } from "../js/keeping.js";
import { local, session } from "../js/storage.js";
import { TakenOver, takeDisk } from "./disk.js";
import { Python } from "./python.js";
import { install, Stop, watchForUpdate } from "./release.js";
import { LastPage } from "./reopening.js";

const HEAD_START_MS = 1000;
const TIDY_WRITES = 5;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const site = new URL("./", location.href).href;
const release = JSON.parse(document.getElementById("release").textContent);
const frame = Object.assign(document.createElement("iframe"), { title: "Casefile" });

// What the frame's pages use. The home page tells the player about it, and listens for "phone:changed".
const phone = (window.phone = { isReady: false, isFull: false, isKept: null, update: null, install: null, files: [] });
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
  if (!navigator.serviceWorker.controller) return leadToHomeScreen().then(install);
  const tabs = new BroadcastChannel(`casefile ${site}`);
  tabs.postMessage("taking over");
  let stop;
  const stopped = new Promise((_, reject) => (stop = reject));
  tabs.onmessage = () => stop(new TakenOver());
  const python = new Python((share) => document.getElementById("splash").hidden || showState("starting", share));
  try {
    const disk = await takeDisk(site);
    const whenSaved = (then) => () => checkSaved(python, disk).then(then, stop);
    tabs.onmessage = whenSaved(() => stop(new TakenOver()));
    // With no service worker left, the site's data is being cleared. The disk may look sound for a moment yet.
    navigator.serviceWorker.oncontrollerchange = () => (navigator.serviceWorker.controller ? whenSaved(() => location.reload())() : rescue(python).catch(stop));
    document.onvisibilitychange = whenSaved();
    serve(python, disk, whenSaved());
    // A page that is kept gets the processor first.
    if (frame.isConnected) await Promise.race([stopped, new Promise((resolve) => frame.addEventListener("load", resolve)), pause(HEAD_START_MS)]);
    await Promise.race([stopped, python.run(site, release, disk, onReady)]);
  } finally {
    navigator.serviceWorker.onmessage = navigator.serviceWorker.oncontrollerchange = document.onvisibilitychange = tabs.onmessage = null;
    // A link that is opened in this tab from here on stays in the address, for the reload.
    onhashchange = null;
    python.stop();
    frame.remove();
  }
}

/** The home screen's Casefile has a storage of its own, so the time to choose is before there is anything in this one. */
async function leadToHomeScreen() {
  if (!isInAppleBrowser() || local.get("stays-in-browser")) return;
  await new Promise((resolve) => ask(location.hash.startsWith("#/") ? "invited" : "home-screen", resolve, { once: true }));
  local.set("stays-in-browser", true);
  showState("downloading", 0);
}

/** Shows a state whose button does something other than reload. */
function ask(state, onTap, options) {
  showState(state);
  const tapped = (event) => {
    event.stopPropagation();
    onTap();
  };
  for (const button of document.querySelectorAll(`[data-state="${state}"] button`)) button.addEventListener("click", tapped, options);
}

const get = (python, path) => python.answer({ url: `${site}app/${path}`, method: "GET", headers: {} }, new Uint8Array());

/** A disk that the browser has cleared is filled again, if that can be. */
async function checkSaved(python, disk) {
  if (await disk.look()) await get(python, "health");
  if (disk.isCleared) await rescue(python);
}

/** Rejects with an export of the only copy. */
async function rescue(python) {
  const { headers, body } = await get(python, "export");
  throw Object.assign(new Stop("cleared"), { file: fileIn(headers, body) });
}

function serve(python, disk, onCleared) {
  const lastPage = new LastPage(site, release);
  phone.answer = async (request, body) => {
    const kept = !python.isReady && request.isPage && request.method === "GET" && lastPage.replyTo(request.url, disk);
    if (kept) return kept;
    request.headers["accept-language"] = navigator.languages.join(",");
    // A hint or a reason that is tapped for before Python is ready would otherwise seem dead.
    const isAwaited = request.isPage || (!python.isReady && request.method === "GET" && navigator.userActivation?.isActive);
    const reply = await (isAwaited ? awaited(python.answer(request, body)) : python.answer(request, body));
    // An export's address was opened as a page, which would leave the frame empty.
    if (request.isPage && handOver(reply)) return { status: 303, headers: [["Location", `${site}app/`]] };
    if (disk.isCleared) await onCleared();
    lastPage.note(request, reply, disk);
    if (reply.changed?.blocks.length && disk.head.writes % TIDY_WRITES === 0) setTimeout(promptCollection, 100);
    if (request.isPage) local.set("preferences", reply.cookies);
    if (reply.isUnsaved || (phone.isFull && reply.changed?.blocks.length)) note({ isFull: Boolean(reply.isUnsaved) });
    return { status: reply.status, headers: reply.headers, body: reply.body };
  };
  // Here and not in the frame, whose page may be gone before the file is ready. Gives the reply if it is no file.
  phone.download = async (url) => {
    const reply = await awaited(phone.answer({ url, method: "GET", headers: { "hx-request": "true" } }, new Uint8Array()));
    return handOver(reply) ? null : new TextDecoder().decode(reply.body);
  };
  navigator.serviceWorker.onmessage = async ({ data: { request, body }, ports: [port] }) => {
    if (request) port.postMessage(await phone.answer(request, body));
  };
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

/** Chromium lets 60 MB of redrawn sheets lie. A buffer that is never touched takes no memory, but prompts it to tidy up. */
const promptCollection = () => navigator.deviceMemory && new ArrayBuffer(80 * 2 ** 20);

/** Shows a bar while the player waits for this. */
function awaited(reply) {
  const bar = document.body.appendChild(Object.assign(document.createElement("div"), { className: "waiting" }));
  return reply.finally(() => bar.remove());
}

/** Says whether the reply was a file. The frame's page saves it, in static/js/notebook/courier.js. */
function handOver({ headers, body }) {
  const file = fileIn(headers, body);
  if (file) note({ files: [...phone.files, file] });
  return Boolean(file);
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
  if (error.file) ask(state, () => saveFile(error.file));
  else showState(state);
  if (state === "failed") document.getElementById("cause").textContent = error.cause?.message ?? error.message;
  // The home page's Update button is out of reach, and a reload alone would bring this release again.
  if (state === "failed" || state === "newer") watchForUpdate(({ update }) => update?.());
});
