// Keeps one whole build of the site on the device. The build puts `BUILD` in front of this script:
// { id, files: [{ url, integrity, packed }] }.
import { cachePrefix, unpackedUrl } from "./cache-name.js";

const PREFIX = cachePrefix(registration.scope);
const CACHE = PREFIX + BUILD.id;
const PAGE = registration.scope;

async function fetchOk(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`${url}: status ${response.status}`);
  return response;
}

/** A static file's name holds its hash, so an earlier build's copy is as good as a download. */
async function fetchFile({ url, integrity }) {
  const kept = url.startsWith("static/") && (await caches.match(url));
  if (kept) return kept;
  // The HTTP cache has what the first visit fetched. Should its copy be bad, ask the server.
  return fetchOk(url, { integrity }).catch(() => fetchOk(url, { integrity, cache: "reload" }));
}

/** Unpacking once here saves doing it at every start. The packed file stays, to go into saved pages. */
async function unpack(cache, { url }) {
  const { body } = await cache.match(url);
  await cache.put(unpackedUrl(url), new Response(body.pipeThrough(new DecompressionStream("gzip"))));
}

/** Some hosts rewrite HTML, so the page is known by its build id and its end, not by a hash. */
async function fetchPage() {
  const text = await (await fetchOk(PAGE, { cache: "reload" })).text();
  if (!text.includes(BUILD.id) || !text.includes("</html>"))
    throw new Error("The page is not from this build.");
  return new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/** Fetches whatever the cache lacks. The page comes last, so that it is never served without its files. */
async function fill() {
  const cache = await caches.open(CACHE);
  const held = new Set((await cache.keys()).map((request) => request.url));
  const lacks = (url) => !held.has(new URL(url, PAGE).href);
  await Promise.all(
    BUILD.files.map(async (file) => {
      if (lacks(file.url)) await cache.put(file.url, await fetchFile(file));
      if (file.packed && lacks(unpackedUrl(file.url))) await unpack(cache, file);
    }),
  );
  if (lacks(PAGE)) await cache.put(PAGE, await fetchPage());
}

async function install() {
  const replacesACopy = await caches.match(PAGE);
  try {
    await fill();
  } catch (error) {
    // Failing here makes the browser discard this worker and keep the one it has.
    await caches.delete(CACHE);
    throw error;
  }
  // An old worker that has lost its cache cannot fetch its build again, so this one takes over at once.
  if (!replacesACopy) skipWaiting();
}

async function activate() {
  // Names come oldest first. The last cache may belong to an update that is still arriving.
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  if (registration.installing || registration.waiting) names.pop();
  await Promise.all(names.filter((name) => name !== CACHE).map((name) => caches.delete(name)));
  await clients.claim();
}

let refilling = Promise.resolve();

/**
 * A worker is installed only once, but can outlive its cache: another open tab keeps it through a repair.
 * Failure means no network, and the next visit asks again.
 */
function refill() {
  refilling = refilling
    .then(fill)
    .then(() => clients.claim())
    .catch(() => {});
  return refilling;
}

async function respond(request) {
  const url = request.url.replace(/[?#].*/, "");
  const kept = await caches.match(url === `${PAGE}index.html` ? PAGE : url, {
    cacheName: CACHE,
    ignoreVary: true,
  });
  return kept || fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
// A page of one build may talk to the worker of another, so these messages must not change.
addEventListener("message", (event) => {
  if (event.data === "apply-update") skipWaiting();
  if (event.data === "mend") event.waitUntil(refill());
});
addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(PAGE)) event.respondWith(respond(event.request));
});
