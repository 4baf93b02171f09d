// The parts of the runtime, wherever this build keeps them: files of the site, or gzipped base85 in the saved page.
import { toBase85 } from "./base85.js";
import { unpackedUrl } from "./cache-name.js";
import { embeddedText, unpacked } from "./embedded.js";
import { hasOfflineCopy } from "./offline.js";
import { files, saved } from "./settings.js";

export class DownloadFailed extends Error {}
export class DamagedPage extends Error {}

const isGzip = (bytes) => bytes[0] === 0x1f && bytes[1] === 0x8b;
const through = (bytes, transform) => new Response(bytes).body.pipeThrough(transform);
const collect = async (body) => new Uint8Array(await new Response(body).arrayBuffer());
const gunzip = (bytes) => collect(through(bytes, new DecompressionStream("gzip")));

/** The service worker would hand over the same file, but takes three times as long. */
const fromOfflineCopy = async (url) => hasOfflineCopy() && caches.match(url).catch(() => undefined);

async function fetchFile(name) {
  const response = (await fromOfflineCopy(files[name].url)) || (await fetch(files[name].url));
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response;
}

/** Turns a failure into `DownloadFailed`, or in a saved page `DamagedPage`. Running out of memory is neither. */
export function withPartError(name, promise) {
  return promise.catch((error) => {
    if (error instanceof RangeError) throw error;
    throw new (saved ? DamagedPage : DownloadFailed)(`${name}: ${error.message}`);
  });
}

/** Reports the share of the named parts that has arrived. A clone is read, so the original can stream. */
export function progressMeter(names, report) {
  const expected = names.reduce((sum, name) => sum + files[name].size, 0);
  let arrived = 0;
  return async (response) => {
    const reader = response.clone().body.getReader();
    for (let chunk; !(chunk = await reader.read()).done; ) report((arrived += chunk.value.length) / expected);
  };
}

async function open(name, meter) {
  const response = await fetchFile(name);
  if (meter) meter(response).catch(() => {}); // Whoever reads the original reports the failure.
  return response;
}

async function stored(name, meter) {
  return new Uint8Array(await (await open(name, meter)).arrayBuffer());
}

async function content(name, meter) {
  if (saved) return unpacked(name);
  const kept = await fromOfflineCopy(unpackedUrl(files[name].url));
  if (kept) return new Uint8Array(await kept.arrayBuffer());
  const data = await stored(name, meter);
  return isGzip(data) ? gunzip(data) : data;
}

export const bytes = (name, meter) => withPartError(name, content(name, meter));

/** Pyodide's WebAssembly module, compiled while it arrives where the browser and the server allow. */
export async function compileWasm(meter) {
  if (saved) return WebAssembly.compile(await bytes("wasm"));
  const response = await withPartError("wasm", open("wasm", meter));
  const streams = response.headers.get("Content-Type") === "application/wasm";
  const compiled = streams
    ? WebAssembly.compileStreaming(response)
    : response.arrayBuffer().then(WebAssembly.compile);
  return withPartError("wasm", compiled);
}

export async function moduleUrl(name) {
  if (!saved) return new URL(files[name].url, location.href).href;
  return URL.createObjectURL(new Blob([await bytes(name)], { type: "text/javascript" }));
}

const loaded = {};

/** A module that most visits never need. A failure is not remembered, so it can be tried again. */
export function loadPart(name) {
  loaded[name] ||= moduleUrl(name)
    .then((url) => import(url))
    .catch((error) => {
      loaded[name] = undefined;
      throw error;
    });
  return loaded[name];
}

/** A part as a saved page holds it. */
export async function embeddable(name) {
  if (saved) return embeddedText(name);
  const data = await stored(name);
  return toBase85(isGzip(data) ? data : await collect(through(data, new CompressionStream("gzip"))));
}
