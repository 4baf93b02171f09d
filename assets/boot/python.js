// Starts Pyodide and PyScript side by side. PyScript then runs the page's <script type="py">.
import { hasOfflineCopy } from "./offline.js";
import { withPartError, bytes, compileWasm, moduleUrl, progressMeter } from "./parts.js";
import { saved } from "./settings.js";
import { showProgress } from "./status.js";

const nonce = document.currentScript.nonce;
const load = async (name, url) => withPartError(name, import(await url));

/** PyScript takes a blob: address for a version number and asks a CDN for it, so the blob gets an alias. */
function alias(url) {
  const { interpreter } = JSON.parse(document.querySelector('script[type="py"]').getAttribute("config"));
  const map = document.createElement("script");
  map.type = "importmap";
  map.nonce = nonce;
  map.textContent = JSON.stringify({ imports: { [interpreter]: url } });
  document.head.append(map);
  map.remove();
}

/** Settles only by failing: success is Python calling `secondWind.ready()`. */
export async function startPython() {
  // The snapshot is a large download, so the site uses it only once it is on the device.
  const local = saved || hasOfflineCopy();
  const meter = local ? null : progressMeter(["wasm", "startup"], showProgress);
  const scripts = ["interpreter", "emscripten", "pyscript"].map(moduleUrl);
  const wasm = compileWasm(meter);
  const library = local ? bytes("library") : null;
  const snapshot = local ? bytes("snapshot") : null;
  const startup = local ? null : bytes("startup", meter);
  // These are awaited later; until then a failure must not count as unhandled.
  for (const part of [...scripts, wasm, library, snapshot, startup]) if (part) part.catch(() => {});

  const [interpreterUrl, emscriptenUrl, pyscriptUrl] = scripts;
  if (saved) alias(await interpreterUrl);
  const [interpreter, { default: createModule }] = await Promise.all([
    load("interpreter", interpreterUrl),
    load("emscripten", emscriptenUrl),
  ]);
  const fetchStartup = saved ? null : () => startup || bytes("startup");
  const pyodide = interpreter.start({ createModule, wasm, library, snapshot, startup: fetchStartup });
  await Promise.all([pyodide, load("pyscript", pyscriptUrl).then(pythonError)]);
}

/** PyScript catches an exception in the page's Python and only prints it. */
function pythonError({ hooks }) {
  return new Promise((_resolve, reject) => {
    hooks.main.onReady.add(({ io }) => {
      io.stderr = (error) => {
        console.error(error);
        if (error instanceof Error) reject(error);
      };
    });
  });
}
