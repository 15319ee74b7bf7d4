// Starts Python with the app's files in place. They are kept compiled from the first start of each release.
import { openShelf, settled } from "./shelves.js";

const FOLDERS = { libraries: "/libraries", program: "/program" };

export async function loadProgram(site, release, onSlow) {
  const address = (part, name) => new URL(release[part] + name, site).href;
  // What is compiled fits one Python only.
  const keyOf = (part) => release.runtime + release[part];
  const shelf = await openShelf("compiled", site).catch(() => null);
  const kept = (part) => shelf?.("readonly", (items) => settled(items.get(keyOf(part)))).catch(() => null);
  const [{ loadPyodide }, { default: createPyodideModule }, library, libraries, program] = await Promise.all([
    import(address("runtime", "pyodide.js")),
    import(address("runtime", "pyodide.asm.js")),
    ...["runtime", "libraries", "program"].map(kept),
  ]);
  if (!(library && libraries && program)) onSlow();
  // Pyodide would wait for ever in a browser that can't compile it.
  if (!library) await WebAssembly.compileStreaming(fetch(address("runtime", "pyodide.asm.wasm")));
  const stdLibURL = library ? URL.createObjectURL(new Blob([library])) : undefined;
  const pyodide = await loadPyodide({ indexURL: address("runtime", ""), stdLibURL, createPyodideModule });
  if (stdLibURL) URL.revokeObjectURL(stdLibURL);

  const missing = [];
  for (const [part, files] of Object.entries({ libraries, program })) {
    if (files) {
      writeAll(pyodide.FS, files);
    } else {
      missing.push(part);
      const archive = await (await fetch(address(part, `${part}.txz`))).arrayBuffer();
      pyodide.unpackArchive(archive, "xztar", { extractDir: FOLDERS[part] });
    }
  }
  pyodide.runPython(`
import gc, os, sys
# Loading makes no garbage, and looking for some is slow.
gc.disable()
sys.path += ["${FOLDERS.libraries}", "${FOLDERS.program}"]
sys.dont_write_bytecode = False
# Jinja keeps its compiled templates in the temporary folder, which is then kept with the program.
os.environ["TMPDIR"] = "${FOLDERS.program}"
`);

  /** Once the app is loaded. */
  async function settle(app) {
    const compiling = pyodide.pyimport("assistant.phone.compiling");
    if (shelf && (!library || missing.length)) await keepCompiled(compiling, app);
    // These files lie in memory, and the browser would be slow to notice that they are garbage.
    for (const path of taken(compiling.spent_files(FOLDERS.libraries))) {
      pyodide.FS.unlink(path);
      libraries?.[path].buffer.transfer?.(0);
    }
    pyodide.runPython("gc.freeze(); gc.set_threshold(20_000); gc.enable()");
    library?.buffer.transfer?.(0);
  }

  async function keepCompiled(compiling, app) {
    compiling.warm_up(app);
    const fresh = new Map(missing.map((part) => [part, taken(compiling.compiled_folder(FOLDERS[part]))]));
    if (!library) fresh.set("runtime", taken(compiling.compiled_library(pyodide.runPython("sys.path[1]"))));
    const needed = ["runtime", ...Object.keys(FOLDERS)].map(keyOf);
    // With no room for it, the next start is slow too.
    await shelf("readwrite", async (items) => {
      for (const key of await settled(items.getAllKeys())) if (!needed.includes(key)) items.delete(key);
      for (const [part, value] of fresh) items.put(value, keyOf(part));
    }).catch(() => {});
  }
  return { pyodide, settle };
}

/** A Python value as JavaScript's own, with Python's copy let go. */
export function taken(proxy) {
  const value = proxy?.toJs();
  proxy?.destroy();
  return value;
}

function writeAll(FS, files) {
  const folders = new Set();
  for (const [path, content] of Object.entries(files)) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    // Jinja uses its folder only if that is private.
    if (!folders.has(folder)) FS.mkdirTree(folder, 0o700);
    folders.add(folder);
    FS.writeFile(path, content, { canOwn: true });
  }
}
