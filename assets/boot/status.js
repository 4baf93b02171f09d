// The shell's own screens: loading, and why the app cannot start.
import { repair } from "./offline.js";
import { DamagedPage, DownloadFailed } from "./parts.js";
import { downloadEmbedded, downloadStored, hasStoredData } from "./rescue.js";
import { embedded, saved, siteUrl } from "./settings.js";

const SLOW_MS = 20000;

const byId = (id) => document.getElementById(`shell-${id}`);
const buttons = (name) => document.querySelectorAll(`[data-shell="${name}"]`);
const offer = (name, offered) => buttons(name).forEach((button) => (button.hidden = !offered));

const ACTIONS = {
  rescue: downloadStored,
  embedded: downloadEmbedded,
  retry: () => location.reload(),
  repair: () => repair().catch((error) => (byId("reason").textContent = error.message)),
};
for (const name of Object.keys(ACTIONS)) {
  buttons(name).forEach((button) => button.addEventListener("click", ACTIONS[name]));
}
if (siteUrl) byId("origin").href = byId("site").href = siteUrl;

let slowTimer;

function enter(state) {
  clearTimeout(slowTimer);
  document.documentElement.dataset.state = state;
  byId("loading").hidden = state !== "loading" && state !== "waking";
  byId("failure").hidden = state !== "failed";
}

export function showLoading(overAScreen) {
  enter(overAScreen ? "waking" : "loading");
  slowTimer = setTimeout(() => {
    byId("slow").hidden = false;
    offer("rescue", hasStoredData());
  }, SLOW_MS);
}

export function showProgress(fraction) {
  byId("progress").value = fraction;
  const step = fraction < 1 ? "Fetching the app. Later visits are quicker." : "Waking up…";
  // Rewriting the same words would make a screen reader repeat them.
  if (byId("step").textContent !== step) byId("step").textContent = step;
}

export function showWaiting(taps) {
  byId("waiting").textContent = taps === 1 ? "Your tap will count." : `Your ${taps} taps will count.`;
  byId("untapped").hidden = false;
}

export const showLive = () => enter("live");

function stop(title, reason, { repairable = false, details = "" } = {}) {
  enter("failed");
  byId("title").textContent = title;
  byId("reason").textContent = reason;
  byId("safe").hidden = !hasStoredData();
  offer("rescue", hasStoredData());
  offer("embedded", embedded !== "");
  offer("retry", repairable);
  offer("repair", repairable && !saved);
  byId("site").hidden = !siteUrl || location.protocol !== "file:";
  byId("details").hidden = !details;
  byId("details").querySelector("pre").textContent = details;
}

function explain(error) {
  if (error instanceof DownloadFailed)
    return "Part of the app did not arrive. Check your connection and try again.";
  if (error instanceof DamagedPage) return "This file is damaged or was cut short. Download a new copy.";
  if (error instanceof RangeError) return "The browser ran out of memory. Close some tabs and try again.";
  return "The app met an error while it was starting.";
}

export function showFailure(error) {
  stop("The app could not start", explain(error), { repairable: true, details: String(error) });
}

export function showUnsupported(missing) {
  stop(
    "This browser cannot run the app",
    `It lacks ${missing.join(" and ")}. Use a current Chrome, Edge, Firefox or Safari, ` +
      "with any lockdown mode switched off for this page.",
  );
}

export function showMenuCopy() {
  stop(
    "This copy cannot run",
    "It was saved from the browser’s menu, or taken out of the site’s folder, so most of the app is missing. " +
      "The copy that works on its own is second-wind.html: press Ctrl+S or Cmd+S in the running app to get it.",
  );
}
