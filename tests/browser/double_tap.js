// Double-taps each kind of control on the screen, and returns what the second tap should not have done.
// It runs in one task, so that nothing else can change the page between the two taps.
() => {
  const CONTROLS = "a[href], button, label, select, summary, textarea, input:not(label > *)";
  const GAP_MS = 120;
  const dialog = document.getElementById("dialog");
  const { remember, restore, outcome } = window.stage;
  let clock = (window.tapClock ??= 1e12);
  const tried = (window.kindsTried ??= new Set());
  let leftThePage = 0;

  const events = { pointerdown: PointerEvent, mousedown: MouseEvent, mouseup: MouseEvent, click: MouseEvent };
  function tap(x, y, timeStamp) {
    const target = document.elementFromPoint(x, y);
    for (const [type, Kind] of Object.entries(events)) {
      const event = new Kind(type, { bubbles: true, cancelable: true, clientX: x, clientY: y });
      const allowed = target.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: timeStamp }));
      if (allowed && type === "mousedown") target.closest(CONTROLS)?.focus({ preventScroll: true });
    }
  }

  function stayOnThePage(event) {
    if (event.defaultPrevented || !event.target.closest("a[href], input[type=file]")) return;
    event.preventDefault();
    leftThePage += 1;
  }

  const all = (selector) => [...(dialog.open ? dialog : document).querySelectorAll(selector)];
  const name = (control) => (control.getAttribute("aria-label") || control.textContent || control.id).trim();
  const repeats = (each) => each?.matches("[data-repeats]") && (each.dataset.repeats || each.dataset.do);
  /** Two rows of one list are of one kind, and so is a control on two characters' trackers. */
  function kind(control) {
    const [action, values] = JSON.parse(control.dataset.do ?? '["", {}]');
    const does = [action, values.move, values.dialog, values.edit, values.amendment];
    const place = control.closest("header, footer, main, dialog");
    const tab = control.closest("main") && location.hash.split("/").toSpliced(2, 1).join();
    const where = dialog.open ? dialog.querySelector("h2").textContent : tab;
    return [place.localName, where, control.localName, control.className, control.type, does].join();
  }

  // Storage is compared here, as copying it into Python would take longer than the taps.
  const areas = [localStorage, sessionStorage];
  const isData = ([key]) => !/^second-wind:(place|screen)$/.test(key);
  const stored = () => areas.map((area) => new Map(Object.entries(area).filter(isData)));
  /** The area, key and earlier text of each entry that is not as it was. */
  const changedSince = (earlier) =>
    stored().flatMap((now, index) =>
      [...new Set([...now.keys(), ...earlier[index].keys()])]
        .filter((key) => now.get(key) !== earlier[index].get(key))
        .map((key) => [areas[index], key, earlier[index].get(key)]),
    );

  const state = () =>
    JSON.stringify([
      outcome(),
      document.getElementById("app").innerHTML,
      dialog.innerHTML,
      leftThePage,
      location.hash,
      all("*").indexOf(document.activeElement),
      all("input, details").map((each) => each.checked ?? each.open),
    ]);

  function reset() {
    const changed = changedSince(atFirst);
    for (const [area, key, text] of changed) {
      if (text === undefined) area.removeItem(key);
      else area.setItem(key, text);
    }
    restore(changed.length > 0);
    for (const each of all("details")) each.open = true;
    visible = inView();
    for (const each of all(".dropdown")) each.open = false;
  }

  /** A point of the control that nothing covers. A link may wrap, so its middle may be beside it. */
  function aim(control) {
    // An open menu would cover other controls.
    for (const each of all(".dropdown")) each.open = each.lastElementChild.contains(control);
    control.scrollIntoView({ block: "center" });
    return [...control.getClientRects()]
      .map((box) => [box.x + box.width / 2, box.y + box.height / 2])
      .find((point) => control.contains(document.elementFromPoint(...point)));
  }

  function doubleTap(label, point, repeatable) {
    clock += 60_000;
    tap(...point, clock);
    const [once, storedOnce] = [state(), stored()];
    const under = document.elementFromPoint(...point).closest(CONTROLS);
    const again = repeatable && repeats(under) === repeatable && under.matches("[data-do]");
    let clicks = 0;
    const count = () => (clicks += 1);
    addEventListener("click", count);
    tap(...point, clock + GAP_MS);
    removeEventListener("click", count);
    if (again ? clicks !== 1 : state() !== once || changedSince(storedOnce).length) faults.push(label);
    tapped += 1;
    repeated += Boolean(again);
    reset();
  }

  const faults = [];
  let [tapped, repeated] = [0, 0];
  let visible;
  const inView = () => all(CONTROLS).filter((each) => each.checkVisibility() && each.offsetWidth > 1);
  addEventListener("click", stayOnThePage);
  const atFirst = stored();
  remember();
  reset();
  for (const index of visible.keys()) {
    const control = visible[index];
    const point = aim(control);
    if (!point) faults.push(`out of reach: ${name(control)}`);
    else if (tried.size < tried.add(kind(control)).size) doubleTap(name(control), point, repeats(control));
  }
  if (dialog.open) doubleTap("the backdrop", [innerWidth / 2, 10]);
  for (const each of all("details")) each.open = false;
  removeEventListener("click", stayOnThePage);
  window.tapClock = clock;
  return { seen: inView().length, tapped, repeated, faults };
};
