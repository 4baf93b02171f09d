// The page's side of the service worker: installing it, refilling its cache, noticing an update, and repair.
import { cachePrefix } from "./cache-name.js";
import { saved, siteUrl } from "./settings.js";

const WORKER = "service-worker.js";

/** Absent on plain http, and where the browser blocks storage. */
function container() {
  try {
    return saved ? undefined : navigator.serviceWorker;
  } catch {
    return undefined;
  }
}

const workers = container();
let registration;

export const hasOfflineCopy = () => Boolean(workers && workers.controller);

/** Installs the offline copy. Calls `onUpdate` once a newer build is fully downloaded. */
export async function workOffline(onUpdate) {
  if (!workers) return;
  let controlled = hasOfflineCopy();
  workers.addEventListener("controllerchange", () => {
    if (controlled) onUpdate(); // Another tab applied it.
    controlled = true;
  });
  // The app works without an offline copy, and the next visit tries again.
  registration = await workers.register(WORKER, { updateViaCache: "none" }).catch(() => undefined);
  if (!registration) return;

  const announce = () => registration.waiting && registration.active && onUpdate();
  const watch = () =>
    registration.installing && registration.installing.addEventListener("statechange", announce);
  registration.addEventListener("updatefound", watch);
  watch();
  announce();
  const update = () => registration.update().catch(() => {});
  // A browser looks for updates only as its worker opens a page. After a repair, none opened this one.
  if (registration.active && !controlled) update();
  refill();
  addEventListener("online", refill);
  // An installed app may stay open for weeks.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    update();
    refill();
  });
}

/** Has each worker fetch whatever its copy lacks. */
function refill() {
  for (const worker of [registration.active, registration.waiting]) if (worker) worker.postMessage("mend");
}

export function applyUpdate() {
  if (!registration || !registration.waiting) return location.reload();
  workers.addEventListener("controllerchange", () => location.reload());
  registration.waiting.postMessage("apply-update");
}

/** Drops the offline copy, never the data, and reloads. Rejects if the site is not there to replace it. */
export async function repair() {
  if (workers) {
    const reachable = await fetch(WORKER, { cache: "no-store" }).then(
      (response) => response.ok,
      () => false,
    );
    if (!reachable)
      throw new Error("Repair fetches the app again, so it needs a connection. Nothing was changed.");
    // Other sites may share this origin, as all of one account's GitHub Pages do.
    const ours = await workers.getRegistration().catch(() => undefined);
    if (ours && ours.scope === siteUrl) await ours.unregister();
    const names = await caches.keys().catch(() => []);
    await Promise.all(
      names.filter((name) => name.startsWith(cachePrefix(siteUrl))).map((name) => caches.delete(name)),
    );
  }
  location.reload();
}
