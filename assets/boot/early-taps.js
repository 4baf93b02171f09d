// Queues taps on the painted screen until Python is ready, and then replays them on the live one, in order.
import { showWaiting } from "./status.js";

const CONTROL = 'a[href^="#/"], button, input, select, textarea';
const FIELD = "select, textarea, input:not([type=checkbox], [type=radio], [type=file])";
// A redraw reuses elements for other controls, so a control is identified by the first of these that it has.
const NAMES = ["data-repeats", "data-do", "href", "data-set", "id", "name", "type"];
// As in app/double_taps.py, which cannot catch a double tap whose first half came before Python was ready.
const DOUBLE_TAP_MS = 275;
// Timestamps are trusted only this long after the start, as a device's clocks can drift while it sleeps.
const LONGEST_DELAY_MS = 30000;

const app = document.getElementById("app");
const dialog = document.getElementById("dialog");
const waiting = [];
const missed = [];
let painted = new Set();
let last;
// Once Python is ready: when that was, the address, and whether the painted screen was still up to date.
let live;

function identity(control) {
  const name = NAMES.map((each) => control.getAttribute(each)).find(Boolean) || control.textContent;
  return control.matches("[type=checkbox], [type=radio]") ? `${name}=${control.value}` : name;
}

function label(control) {
  const [named = control] = control.labels || [];
  // biome-ignore lint/performance/useDomNodeTextContent: only layout tells a name from the small line under it.
  return (control.getAttribute("aria-label") || named.innerText).trim().split("\n")[0];
}

function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** A link is followed on any screen. Any other tap is replayed only on the screen where it was made. */
function replay({ name, words, files }) {
  const control = [...app.querySelectorAll(CONTROL)].find((each) => identity(each) === name);
  const sameScreen = live.fresh && live.address === location.hash;
  if (!control || !painted.has(name) || !(sameScreen || control.href)) {
    missed.push(words);
  } else if (files) {
    control.files = files;
    control.dispatchEvent(new Event("change", { bubbles: true }));
  } else if (control.matches(FIELD)) {
    control.focus();
  } else {
    control.click();
  }
}

function replayAll() {
  waiting.splice(0).forEach(replay);
  if (missed.length) dispatchEvent(new CustomEvent("secondwind-missed", { detail: JSON.stringify(missed) }));
}

/** The screen has not responded yet, so a second tap on one control counts only if it has `data-repeats`. */
function enqueue(control, event, files) {
  const tap = { name: identity(control), words: label(control), time: event.timeStamp, files };
  const again = last && last.name === tap.name && !files && !control.hasAttribute("data-repeats");
  last = tap;
  if (again) return;
  waiting.push(tap);
  if (live) return replayAll();
  (files ? control.parentNode : control).setAttribute("data-waiting", "");
  showWaiting(waiting.length);
}

/** Starting Python holds up events, so one made before the start may arrive after it. */
const isEarly = (event) => event.isTrusted && (!live || event.timeStamp < live.since);

function onClick(event) {
  const control = app.contains(event.target) && event.target.closest(CONTROL);
  if (isEarly(event) && control) {
    if (control.type === "file" || event.ctrlKey || event.metaKey || event.shiftKey) return;
    stop(event);
    if (painted.size && !control.hasAttribute("aria-disabled")) enqueue(control, event);
  } else if (live && last && event.isTrusted) {
    const repeats = control && control.hasAttribute("data-repeats") && identity(control) === last.name;
    if (!repeats && event.timeStamp - last.time < DOUBLE_TAP_MS) stop(event);
  }
}

function onChange(event) {
  if (live || event.target.type !== "file") return;
  // The redraw would empty the field.
  const copy = new DataTransfer();
  for (const file of event.target.files) copy.items.add(file);
  enqueue(event.target, event, copy.files);
}

/** Typing could not be saved yet, so a field gets the focus only once Python is ready. */
function holdFields(event) {
  if (live || !event.target.matches(FIELD)) return;
  event.preventDefault();
  // Or a space that is typed next would press the last button again.
  document.activeElement.blur();
}

export function holdTaps() {
  painted = new Set([...app.querySelectorAll(CONTROL)].map(identity));
  addEventListener("click", onClick, true);
  addEventListener("change", onChange, true);
  for (const name of ["mousedown", "beforeinput"]) app.addEventListener(name, holdFields);
  app.addEventListener("submit", (event) => event.preventDefault());
}

/** `fresh` says that nothing has been saved since the painted screen was drawn. */
export function releaseTaps(fresh) {
  live = { since: new Event("now").timeStamp, address: location.hash, fresh: fresh && !dialog.open };
  setTimeout(() => (live.since = -Infinity), LONGEST_DELAY_MS);
  replayAll();
}
