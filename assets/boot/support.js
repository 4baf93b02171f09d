// What Pyodide and the shell need of a browser.

// The smallest WebAssembly modules that use exception handling and reference types.
const HEADER = [0, 97, 115, 109, 1, 0, 0, 0];
const EXCEPTIONS = [1, 4, 1, 96, 0, 0, 13, 3, 1, 0, 0];
const REFERENCES = [1, 5, 1, 96, 1, 111, 0];
const compiles = (body) => WebAssembly.validate(new Uint8Array(HEADER.concat(body)));

const FEATURES = {
  WebAssembly: () => compiles(EXCEPTIONS) && compiles(REFERENCES),
  "compression streams": () => DecompressionStream && CompressionStream,
  "import maps": () => HTMLScriptElement.supports("importmap"),
  dialogs: () => HTMLDialogElement,
};

export function missingFeatures() {
  return Object.keys(FEATURES).filter((name) => {
    try {
      return !FEATURES[name]();
    } catch {
      return true;
    }
  });
}
