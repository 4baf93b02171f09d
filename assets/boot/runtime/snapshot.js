// A Pyodide memory snapshot, cut down to the ranges that starting Python changed.
// Everything here rests on private parts of Pyodide: tests/browser/test_pyodide.py checks them after an upgrade.
//
// Layout, in 32-bit words: header length, memory size, range count, then each range's start and length.
// Pyodide's own header follows, and then the ranges' bytes.

// Shorter gaps are kept, so that variables which differ from one machine to the next come from one machine.
const BLOCK = 16384;

const words = (bytes, count) => new Uint32Array(bytes.buffer, bytes.byteOffset, count);

/** For the build. `full` is from Pyodide; `initial` is the memory as instantiation left it. */
export function writeSnapshot(full, initial) {
  const header = full.subarray(0, words(full, 2)[1]);
  const memory = full.subarray(header.length);
  const ranges = [];
  for (let start = 0; start < memory.length; start += BLOCK) {
    if (memory.subarray(start, start + BLOCK).every((byte, index) => byte === (initial[start + index] ?? 0)))
      continue;
    const last = ranges.at(-1);
    if (last && last[0] + last[1] === start) last[1] += BLOCK;
    else ranges.push([start, BLOCK]);
  }
  const table = Uint32Array.from([header.length, memory.length, ranges.length, ...ranges.flat()]);
  return new Blob([
    table,
    header,
    ...ranges.map(([start, length]) => memory.subarray(start, start + length)),
  ]);
}

/** Returns the header to give Pyodide, and a function that fills a new Emscripten module's memory. */
export function readSnapshot(bytes) {
  const [headerLength, memorySize, count] = words(bytes, 3);
  const table = words(bytes, 3 + 2 * count);
  const header = bytes.slice(table.byteLength, table.byteLength + headerLength);

  function fill(module) {
    // Pyodide does not grow the memory to fit a snapshot.
    if (module.HEAPU8.length < memorySize && !module.growMemory(memorySize))
      throw new RangeError("Out of memory");
    // CPython's fast way to call C functions depends on the engine. Node 20, which makes snapshots, lacks it.
    const trampoline =
      (module.__PyRuntime + module.HEAP32[module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4;
    if (!Number.isInteger(trampoline)) throw new Error("This Pyodide keeps its trampoline elsewhere.");
    const ours = module.HEAP32[trampoline];
    let offset = table.byteLength + headerLength;
    for (let index = 3; index < table.length; index += 2) {
      module.HEAPU8.set(bytes.subarray(offset, (offset += table[index + 1])), table[index]);
    }
    if (offset !== bytes.length) throw new Error("The snapshot is the wrong length.");
    module.HEAP32[trampoline] = ours;
    // Pyodide keeps its options, and through them these bytes, for good. Detaching frees them.
    bytes.buffer.transfer?.(0);
  }
  return { header, fill };
}
