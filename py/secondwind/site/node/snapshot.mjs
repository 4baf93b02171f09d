// Usage: node snapshot.mjs ROOT WORK. Starts Pyodide on the library, warms the app up, and saves its memory.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { loadPyodide } from "pyodide";

const [root, work] = process.argv.slice(2);
const { writeSnapshot } = await import(pathToFileURL(join(root, "assets/boot/runtime/snapshot.js")));

let initial;
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (...parameters) => {
  const result = await instantiate(...parameters);
  const memory = result.instance?.exports.memory;
  if (memory) initial ??= new Uint8Array(memory.buffer).slice();
  return result;
};

/** Freed memory still holds what was in it, and zeros compress better. Takes every free block to clear it. */
function clearFreedMemory(module) {
  const top = module._sbrk(0);
  const taken = [];
  for (let size = 1 << 16; size >= 8; size -= Math.max(8, size >> 3)) {
    // Once no gap is large enough, malloc gives the end of the heap, as it would for a block that fits nowhere.
    for (let block = 0; block + size < top; ) {
      taken.push((block = module._malloc(size)));
      module.HEAPU8.fill(0, block, block + size);
    }
  }
  taken.forEach((block) => module._free(block));
}

try {
  const pyodide = await loadPyodide({
    _makeSnapshot: true,
    stdLibURL: join(work, "library.zip"),
    env: { PYTHONNODEBUGRANGES: "1" },
    _sysExecutable: "/python", // Otherwise the path of this script ends up in the snapshot.
  });
  pyodide.runPython(readFileSync(new URL("../preload.py", import.meta.url), "utf8"));
  writeFileSync(join(work, "generated.bin"), pyodide.FS.readFile("/generated.bin"));
  clearFreedMemory(pyodide._module);
  const snapshot = writeSnapshot(pyodide.makeMemorySnapshot(), initial);
  writeFileSync(join(work, "snapshot.bin"), new Uint8Array(await snapshot.arrayBuffer()));
  writeFileSync(join(work, "loaded.json"), pyodide.FS.readFile("/loaded.json"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
