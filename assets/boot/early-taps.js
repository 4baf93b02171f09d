// Taps on the painted screen wait here until Python is ready, and are then made on the live one, in order.
import { showWaiting } from "./status.js";

const CONTROL = 'a[href^="#/"], button, input, select, textarea';
const FIELD = "select, textarea, input:not([type=checkbox], [type=radio], [type=file])";
// A redraw reuses elements for other controls, so one is known by what it does, or by a name given.
const NAMES = ["data-repeats", "data-do", "href", "data-set", "id", "name", "type"];
// As in app/double_taps.py, which never sees the first of a pair that falls on either side of the start.
const DOUBLE_TAP_MS = 275;
// After this no tap is taken for an early one, in case a device's clocks part while it sleeps.
const LONGEST_DELAY_MS = 30000;

const app = document.getElementById("app");
const dialog = document.getElementById("dialog");
const waiting = [];
const missed = [];
let painted = new Set();
let last;
// Once Python is ready: when that was, the address, and whether the painted screen was still true.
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

/** A link means the same on any screen. Anything else must find the screen on which it was tapped. */
function make({ name, words, files }) {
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

function makeAll() {
  waiting.splice(0).forEach(make);
  if (missed.length) dispatchEvent(new CustomEvent("secondwind-missed", { detail: JSON.stringify(missed) }));
}

/** The screen has not answered yet, so the same tap again is impatience, unless the control repeats. */
function take(control, event, files) {
  const tap = { name: identity(control), words: label(control), time: event.timeStamp, files };
  const again = last && last.name === tap.name && !files && !control.hasAttribute("data-repeats");
  last = tap;
  if (again) return;
  waiting.push(tap);
  if (live) return makeAll();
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
    if (painted.size && !control.hasAttribute("aria-disabled")) take(control, event);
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
  take(event.target, event, copy.files);
}

/** Nothing could keep what is typed yet, so a field gets the focus only once it can. */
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
  makeAll();
}
