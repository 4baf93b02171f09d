// Usage: node bundle.mjs ROOT OUT. Bundles the JavaScript, and writes out PyScript's Python package.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

const [root, out] = process.argv.slice(2);
const boot = (name) => join(root, "assets/boot", name);
const pyscript = (name) => join(root, "node_modules/@pyscript/core/src", name);
const { info } = JSON.parse(readFileSync(join(root, "node_modules/pyodide/pyodide-lock.json"), "utf8"));

const bundle = (entry, name, options) =>
  build({
    entryPoints: [entry],
    outfile: join(out, name),
    bundle: true,
    minify: true,
    logLevel: "error",
    ...options,
  });

const trimPyScript = {
  name: "trim-pyscript",
  setup(plugin) {
    plugin.onResolve({ filter: /^@webreflection\/idb-map/ }, () => ({
      path: boot("runtime/no-database.js"),
    }));
    // Parsers and tools that pyscript.toml never asks for.
    plugin.onResolve({ filter: /./ }, ({ kind, path }) =>
      kind === "dynamic-import" ? { path, external: true } : null,
    );
    const empty = () => ({ contents: "export default {}" });
    // Its editor, terminal and error plugins load whatever the configuration says, on behalf of MicroPython.
    plugin.onLoad({ filter: /src[\\/]plugins\.js$/ }, empty);
    // It writes, compiles and imports its Python package at every start. That is in the library, precompiled.
    plugin.onLoad({ filter: /src[\\/]stdlib\.js$/ }, () => ({
      contents: 'export const stdlib = "", optional = "";',
    }));
  },
};

// In each of Pyodide's scripts: some text, and what to put for it.
const PATCHES = {
  // The first of each is where it compiles a module that needs wasm-gc.
  "pyodide.mjs": [["await WebAssembly.compile(", "await (refuseWasmGcOnIos(), WebAssembly).compile("]],
  "pyodide.asm.mjs": [
    ["function getWasmTrampolineModule(){", "$&refuseWasmGcOnIos();"],
    // Text with any character past Latin-1, such as a minus sign, reaches JavaScript one character at a time.
    [
      "for(let i=0;i<len;++i){jsstr+=String.fromCharCode(HEAPU16[(ptr>>>1)+i>>>0])}",
      "for(let i=ptr>>>1,end=i+len;i<end;i+=8192){jsstr+=String.fromCharCode.apply(null,HEAPU16.subarray(i,Math.min(i+8192,end)))}",
    ],
    // Linking compiles a module for each of hundreds of JavaScript functions, where one for each signature will do.
    [
      "var module=new WebAssembly.Module(bytes);",
      "var module=convertJsFunctionToWasm[sig]??=new WebAssembly.Module(bytes);",
    ],
  ],
};

const patchPyodide = {
  name: "patch-pyodide",
  setup(plugin) {
    plugin.onLoad({ filter: /pyodide(\.asm)?\.mjs$/ }, ({ path }) => {
      let source = readFileSync(path, "utf8");
      for (const [place, patched] of PATCHES[basename(path)]) {
        if (source.split(place).length !== 2) throw new Error(`${path} should have "${place}" exactly once.`);
        source = source.replace(place, patched);
      }
      const guard = `import { refuseWasmGcOnIos } from ${JSON.stringify(boot("runtime/wasm-gc.js"))};`;
      return { contents: guard + source };
    });
  },
};

const unpacker = await bundle(boot("unpacker.js"), "unpacker.js", { write: false });
await Promise.all([
  // Old syntax, so that an old browser gets as far as being told that it is too old.
  bundle(boot("shell.js"), "shell.js", {
    target: "es2018",
    supported: { "dynamic-import": true },
    define: { UNPACKER: JSON.stringify(unpacker.outputFiles[0].text) },
  }),
  bundle(boot("service-worker.js"), "service-worker.js", { minify: false, absWorkingDir: root }),
  bundle(boot("runtime/interpreter.js"), "interpreter.js", {
    format: "esm",
    external: ["node:*", "ws"],
    plugins: [patchPyodide],
    define: {
      LOCK_INFO: JSON.stringify(info),
      LIBRARY_PATH: JSON.stringify(`/lib/python${info.python.split(".", 2).join("")}.zip`),
    },
  }),
  bundle(boot("runtime/emscripten.js"), "emscripten.js", {
    external: ["node:*", "ws"],
    plugins: [patchPyodide],
    define: { "import.meta.url": "location.href" },
  }),
  bundle(boot("table/wire.js"), "wire.js", { format: "esm", external: ["crypto"] }),
  bundle(boot("table/camera.js"), "camera.js", { format: "esm" }),
  bundle(pyscript("core.js"), "pyscript.js", {
    format: "esm",
    inject: [boot("runtime/no-observer.js")],
    plugins: [trimPyScript],
  }),
]);

const { default: packages } = await import(pathToFileURL(pyscript("stdlib/pyscript.js")));
mkdirSync(join(out, "source/pyscript"), { recursive: true });
for (const [name, text] of Object.entries(packages.pyscript))
  writeFileSync(join(out, "source/pyscript", name), text);
