// The module that pyscript.toml names as the interpreter. PyScript passes no options to Pyodide, so the shell
// starts Pyodide itself, and PyScript picks it up through `loadPyodide`.
import { decompress } from "fzstd";
import { loadPyodide as load, version } from "pyodide";
import { readSnapshot } from "./snapshot.js";

export { version };

let started;

/** Called by PyScript. A failed start is the shell's to report, so here it just never ends. */
export const loadPyodide = () => started.catch(() => new Promise(() => {}));

/**
 * `wasm`, `library` and `snapshot` are promises, and the last two may be null. `library` lacks what the snapshot
 * has loaded, so a start without one calls `startup` for the whole. That is null in a saved page.
 */
export function start(parts) {
  started = parts.snapshot ? restore(parts).catch((error) => fallBack(parts, error)) : coldStart(parts);
  return started;
}

const coldStart = (parts) =>
  boot({ ...parts, library: parts.startup().then((packed) => decompress(packed)) });

function fallBack(parts, error) {
  if (!parts.startup) throw error;
  console.warn("Starting without the snapshot:", error);
  return coldStart(parts);
}

async function restore(parts) {
  // Pyodide wants the snapshot before it links, but reads it only afterwards. So it can arrive meanwhile.
  const pyodide = await boot(parts, { _loadSnapshot: new Uint8Array() }, async (module) => {
    const { header, fill } = readSnapshot(await parts.snapshot);
    fill(module);
    module.API.restoreSnapshot = module.API.restoreSnapshot.bind(null, header);
  });
  // The snapshot froze the generator's state. Running Python here also proves that the restore worked.
  pyodide.runPython("__import__('random').seed()");
  performance.mark("snapshot-restored");
  return pyodide;
}

async function boot({ createModule, wasm, library }, options = {}, prepare = () => {}) {
  const [compiled, archive] = await Promise.all([wasm, library]);
  const pyodide = await load({
    ...options,
    // Pyodide always fetches these two. We have both already, so it is given empty ones.
    indexURL: "data:,/",
    stdLibURL: "data:,",
    lockFileContents: { info: LOCK_INFO, packages: {} },
    async createPyodideModule(settings) {
      settings.onRuntimeInitialized = function () {
        this.FS.writeFile(LIBRARY_PATH, archive, { canOwn: true });
      };
      const module = await instantiate(createModule, settings, compiled);
      await prepare(module);
      return module;
    },
  });
  performance.mark("python-ready");
  return pyodide;
}

/**
 * Pyodide has no option for a compiled module, and waits for ever if instantiation fails.
 * Standing in for the one call that it makes solves both.
 */
function instantiate(createModule, settings, compiled) {
  const original = WebAssembly.instantiateStreaming;
  return new Promise((resolve, reject) => {
    WebAssembly.instantiateStreaming = (_response, imports) => {
      WebAssembly.instantiateStreaming = original;
      const result = WebAssembly.instantiate(compiled, imports).then((instance) => ({
        instance,
        module: compiled,
      }));
      result.catch(reject);
      return result;
    };
    createModule(settings).then(resolve, reject);
  });
}
