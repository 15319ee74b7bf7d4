// Starts Python with the app's files in place. The build has compiled them.
const FOLDER = "/python";
// The build starts Python with this and `unpack` too.
export const ENVIRONMENT = { PYTHONPATH: FOLDER, PYTHONOPTIMIZE: "2" };
const NEWLINE = 10;
const LIBRARY_BYTES = 50_000;

/** Tells `onProgress` which share of the start is done. */
export async function loadProgram(site, release, onProgress) {
  const address = (name) => new URL(name, site).href;
  const packs = Promise.all(release.packs.map(async (name) => (await fetch(address(name))).arrayBuffer()));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(address(`${release.runtime}pyodide.js`)),
    import(address(`${release.runtime}pyodide.asm.js`)),
  ]);
  const files = new Map();
  // Pyodide would wait for ever for a file that is missing, or in a browser that can't compile it.
  const pyodide = await new Promise((resolve, reject) => {
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(reject);
    async function unpackAll(FS) {
      for (const pack of await packs) unpack(FS, pack, files);
      free(await packs);
      onProgress(0.15);
    }
    loadPyodide({
      indexURL: address(release.runtime),
      createPyodideModule,
      env: ENVIRONMENT,
      fsInit: (FS) => unpackAll(FS).catch(reject),
    }).then(resolve, reject);
  });
  // Pyodide would hold on to the bytes of each of NumPy's libraries, beside the browser's own copy.
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      const module = new Module(bytes);
      if (bytes.length > LIBRARY_BYTES) free([bytes.buffer]);
      return module;
    },
  });
  for (const [share, module] of [[0.35, "numpy"], [0.55, "flask"], [0.7, release.bridge]]) {
    onProgress(share);
    pyodide.pyimport(module).destroy();
  }
  onProgress(0.9);

  /** Once the app is loaded. */
  function settle() {
    // These are never read again.
    const loaded = taken(pyodide.runPython("import sys; {getattr(module, '__file__', '') for module in [*sys.modules.values()]}"));
    const spent = [];
    for (const [path, content] of files) {
      if (!loaded.has(path) && !path.endsWith(".modules")) continue;
      pyodide.FS.unlink(path);
      spent.push(content.buffer);
    }
    files.clear();
    free(spent);
    pyodide.runPython("import gc; gc.freeze(); gc.set_threshold(20_000); gc.enable()");
    // Version 1.0 compiled on the phone, and kept the result there.
    indexedDB.deleteDatabase(`casefile compiled ${new URL(site).pathname}`);
  }
  return { pyodide, settle };
}

/** A Python value as JavaScript's own, with Python's copy let go. */
export function taken(proxy) {
  const value = proxy?.toJs();
  proxy?.destroy();
  return value;
}

/** At once, by sending them to nobody. A worker's garbage may lie for hours. */
function free(buffers) {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(null, buffers);
  port1.close();
  port2.close();
}

export function unpack(FS, pack, files) {
  const bytes = new Uint8Array(pack);
  const folders = new Set();
  let at = bytes.indexOf(NEWLINE) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    const path = `${FOLDER}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    files.set(path, bytes.slice(at, (at += size)));
    FS.writeFile(path, files.get(path), { canOwn: true });
  }
}
