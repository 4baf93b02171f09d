// What is painted while Python starts: the last screen, or else the welcome screen that the build drew.
import { embedded, version } from "./settings.js";
import { readJson, remove, write } from "./storage.js";

// Storage may hold as little as 2.6 million characters, and the user's data has first claim on it.
const LARGEST = 150000;
const QUIET_MS = 1000;

let app;
let timer;
let revision;

/** With no hash, Python opens this tab's last place, or else the last place of any tab. */
function addressBeingOpened() {
  const place = readJson("place", "sessionStorage") || readJson("place");
  return location.hash || (place && place.address) || "#/";
}

/**
 * Returns the revision of storage that the screen was drawn from, or null if there is none for this address.
 * Another version's HTML may not fit these styles.
 */
export function paintScreen(element) {
  const [screen, address] = [readJson("screen"), addressBeingOpened()];
  if (screen && screen.version === version && screen.address === address) {
    element.innerHTML = screen.html;
    return screen.revision;
  }
  if (address !== "#/" || embedded || readJson("head")) return null;
  element.append(document.getElementById("shell-welcome").content.cloneNode(true));
  return 0;
}

function save() {
  clearTimeout(timer);
  const text = JSON.stringify({ version, revision, address: location.hash || "#/", html: app.innerHTML });
  // Unsaved changes need any free storage, and would be missing after a reload, so their screen is not kept.
  if (document.getElementById("unsaved") || text.length > LARGEST || !write("screen", text)) remove("screen");
}

/** Saves once the user pauses, so that a tap never waits for it. */
export function screenDrawn(from) {
  revision = from;
  clearTimeout(timer);
  timer = setTimeout(save, QUIET_MS);
}

export function keepScreen(element) {
  app = element;
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", () => document.hidden && save());
}
