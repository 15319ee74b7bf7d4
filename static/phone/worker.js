// Runs Python, one request at a time. The database is a file in memory, and each reply says what changed in it.
import { loadProgram, taken } from "./program.js";

const FOLDER = "/data";
const FILE = `${FOLDER}/casefile.sqlite3`;
// Stored blocks have this size, so it can never change.
const BLOCK_BYTES = 4096;
// SQLite raises the number at this place in the file with every change.
const COUNTER = 24;

let pyodide;
let bridge;
// The file as the disk has it, and as it will be once the last change has been saved.
let saved;
let pending;
// What the request in hand has changed, if Python has told that ahead of its reply.
let told;

const TASKS = {
  async start({ site, release, blocks, cookies, interrupt }) {
    const program = await loadProgram(site, release, (progress) => postMessage({ progress }));
    ({ pyodide } = program);
    saved = pending = new Uint8Array(await new Blob(blocks).arrayBuffer());
    pyodide.FS.mkdir(FOLDER);
    if (saved.length) pyodide.FS.writeFile(FILE, saved);
    const listen = (isOn) => {
      if (!interrupt) return;
      pyodide.setInterruptBuffer(isOn ? interrupt : undefined);
      if (isOn) pyodide.checkInterrupt();
    };
    const tell = () => postMessage({ changed: (told = changes()) });
    bridge = pyodide.pyimport(release.bridge).Bridge(FOLDER, site, release.stamp, JSON.stringify(cookies), listen, tell);
    program.settle();
    return { changed: changes() };
  },

  answer({ request, body }) {
    told = null;
    const bytes = pyodide.toPy(body);
    const reply = taken(bridge.answer(JSON.stringify(request), bytes));
    bytes.destroy();
    return { ...parts(reply), isInterrupted: !reply, changed: told ?? changes() };
  },

  whole: () => changesFrom(new Uint8Array()),

  refuse({ request }) {
    pending = saved;
    pyodide.FS.writeFile(FILE, saved);
    return parts(taken(bridge.refuse(JSON.stringify(request))));
  },
};

const parts = (reply) => reply && { ...JSON.parse(reply[0]), body: reply[1] };

const count = (file) => Math.ceil(file.length / BLOCK_BYTES);

function changes() {
  saved = pending;
  const counter = new Uint8Array(4);
  const stream = pyodide.FS.open(FILE, "r");
  pyodide.FS.read(stream, counter, 0, counter.length, COUNTER);
  pyodide.FS.close(stream);
  if (counter.every((byte, at) => byte === saved[COUNTER + at])) return { blocks: [], count: count(saved) };
  pending = pyodide.FS.readFile(FILE);
  return changesFrom(saved);
}

function changesFrom(earlier) {
  const blocks = [];
  for (let number = 0; number < count(pending); number += 1) {
    const [before, now] = [earlier, pending].map((file) => file.subarray(number * BLOCK_BYTES, (number + 1) * BLOCK_BYTES));
    if (!isSame(before, now)) blocks.push([number, now.slice()]);
  }
  return { blocks, count: count(pending) };
}

function isSame(one, other) {
  if (one.length !== other.length) return false;
  const [words, others] = [one, other].map(({ buffer, byteOffset, length }) => new Int32Array(buffer, byteOffset, length / 4));
  for (let at = 0; at < words.length; at += 1) if (words[at] !== others[at]) return false;
  return true;
}

self.onmessage = async ({ data }) => {
  try {
    postMessage({ result: await TASKS[data.task](data) });
  } catch (error) {
    console.error(error);
    postMessage({ failure: { kind: error.type ?? error.name, text: String(error.message).trim().split("\n").at(-1) } });
  }
};
