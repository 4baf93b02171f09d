// Pyodide's 1.2 MB of JavaScript, bundled as a classic script: Chromium keeps the compiled code of a classic
// script that a service worker stores, but compiles a module again at every start.
// biome-ignore lint/suspicious/noRedundantUseStrict: the bundle is not a module.
"use strict";
import createModule from "pyodide/pyodide.asm.mjs";

globalThis.createPyodideModule = createModule;
