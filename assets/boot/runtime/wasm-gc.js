// iOS 18 compiles a module that uses wasm-gc, and then crashes running it. Pyodide has two such modules, and
// a JavaScript stand-in for each where it does not compile. The build calls this just before both.
import { platform } from "../platform.js";

export function refuseWasmGcOnIos() {
  if (platform === "ios") throw new WebAssembly.CompileError("wasm-gc is not safe on iOS.");
}
