// Usage: node compile.mjs STAGING CACHE. Runs library.py in Pyodide, since bytecode belongs to one Python version.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [staging, cache] = process.argv.slice(2);
// Column numbers for tracebacks are a sixth of all bytecode; line numbers stay.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/staging", staging);
pyodide.mountNodeFS("/cache", cache);
try {
  pyodide.runPython(readFileSync(new URL("../library.py", import.meta.url), "utf8"));
} catch (error) {
  // Node would print the whole of Pyodide's one line of source.
  console.error(error.message);
  process.exit(1);
}
