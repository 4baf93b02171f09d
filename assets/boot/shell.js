// The page's entry point: paints a screen, starts Python, and gives Python `window.secondWind`.
import { attend } from "./attention.js";
import { copy } from "./clipboard.js";
import { download } from "./download.js";
import { holdTaps, releaseTaps } from "./early-taps.js";
import { makeRoomForKeyboard } from "./keyboard.js";
import { keepScreen, paintScreen, screenDrawn } from "./last-screen.js";
import { Licences } from "./licences.js";
import { morph } from "./morph.js";
import { applyUpdate, repair, workOffline } from "./offline.js";
import { loadPart } from "./parts.js";
import { installed, platform } from "./platform.js";
import { connectOnlyTo, mayConnect } from "./policy.js";
import { startPython } from "./python.js";
import { savePage } from "./save-page.js";
import { Scanner } from "./scanner.js";
import { embedded, saved, siteUrl, version } from "./settings.js";
import { showFailure, showLive, showLoading, showMenuCopy, showUnsupported } from "./status.js";
import { missingFeatures } from "./support.js";

const PAINT_WAIT_MS = 250;

const app = document.getElementById("app");
const dialog = document.getElementById("dialog");
let live = false;
let paintedFrom = null;

function markOnce(name) {
  if (!performance.getEntriesByName(name).length) performance.mark(name);
}

/** Starting Python blocks the page, so the screen is painted first. A hidden tab never paints. */
function screenPainted() {
  const painted = new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const timeUp = new Promise((resolve) => setTimeout(resolve, PAINT_WAIT_MS));
  return Promise.race([painted.then(() => markOnce("sheet-visible")), timeUp]);
}

/** `relays` is a JSON list of the origins that the user has agreed to. `revision` is the storage's. */
function ready(relays, revision) {
  if (live) return;
  live = true;
  connectOnlyTo(JSON.parse(relays));
  showLive();
  markOnce("sheet-visible");
  markOnce("app-ready");
  keepScreen(app);
  makeRoomForKeyboard(dialog);
  customElements.define("shell-licences", Licences);
  customElements.define("shell-scanner", Scanner);
  workOffline(() => {
    window.secondWind.updateReady = true;
    dispatchEvent(new Event("secondwind-update"));
  });
  releaseTaps(paintedFrom === revision);
}

window.secondWind = {
  version,
  saved,
  siteUrl,
  embedded,
  platform,
  installed,
  updateReady: false,
  morph,
  screenDrawn,
  ready,
  savePage,
  download,
  attend,
  copy,
  applyUpdate,
  repair,
  mayConnect,
  loadWire: () => loadPart("wire").then((wire) => wire.start(saved)),
};

customElements.define("shell-scriptless", class extends HTMLElement {});
// A copy saved from the browser's menu holds whatever was on screen at the time.
app.replaceChildren();
dialog.removeAttribute("open");

const missing = missingFeatures();
if (!saved && location.protocol === "file:") {
  showMenuCopy();
} else if (missing.length) {
  showUnsupported(missing);
} else {
  paintedFrom = paintScreen(app);
  showLoading(paintedFrom !== null);
  holdTaps();
  const painted = paintedFrom === null ? Promise.resolve() : screenPainted();
  painted.then(startPython).catch((error) => live || showFailure(error));
}
