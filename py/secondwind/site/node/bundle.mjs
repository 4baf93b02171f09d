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

// Pyodide's licence has us declare each of these, which assets/licences/Pyodide.txt does.
const changes = JSON.parse(readFileSync(new URL("pyodide-changes.json", import.meta.url), "utf8"));

const patchPyodide = {
  name: "patch-pyodide",
  setup(plugin) {
    plugin.onLoad({ filter: /pyodide(\.asm)?\.mjs$/ }, ({ path }) => {
      let source = readFileSync(path, "utf8");
      for (const { find, put } of changes.filter(({ file }) => file === basename(path))) {
        if (source.split(find).length !== 2) throw new Error(`${path} should have "${find}" exactly once.`);
        source = source.replace(find, put);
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
  bundle(join(root, "node_modules/pyodide/pyodide.asm.mjs"), "emscripten.js", {
    format: "esm",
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
