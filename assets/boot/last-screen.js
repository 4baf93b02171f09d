// Keeps the HTML of the last screen, to show while Python starts on the next visit.
import { version } from "./settings.js";
import { readJson, remove, write } from "./storage.js";

// Storage may hold as little as 2.6 million characters, and the user's data has first claim on it.
const LARGEST = 150000;
const QUIET_MS = 1000;

let app;
let timer;

/** With no hash, Python opens this tab's last place, or else the last place of any tab. */
function addressBeingOpened() {
  const place = readJson("place", "sessionStorage") || readJson("place");
  return location.hash || (place && place.address) || "#/";
}

/** Returns whether there was a screen for this address. Another version's HTML may not fit these styles. */
export function showLastScreen(element) {
  const screen = readJson("screen");
  if (!screen || screen.version !== version || screen.address !== addressBeingOpened()) return false;
  element.innerHTML = screen.html;
  return true;
}

function save() {
  clearTimeout(timer);
  const text = JSON.stringify({ version, address: location.hash || "#/", html: app.innerHTML });
  // While work is unsaved, whatever room comes free is for that work, and a reload would not show this screen.
  if (document.getElementById("unsaved") || text.length > LARGEST || !write("screen", text)) remove("screen");
}

/** Saves once the user pauses, so that a tap never waits for it. */
export function screenChanged() {
  clearTimeout(timer);
  timer = setTimeout(save, QUIET_MS);
}

export function keepScreen(element) {
  app = element;
  screenChanged();
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", () => document.hidden && save());
}
