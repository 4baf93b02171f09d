// Tells the styles about the on-screen keyboard. Android makes the page shorter for it, as index.html asks.
// iOS lays it over the page, where only `visualViewport` shows how much is left.

// A toolbar that slides away changes the height by less than this.
const SHORTEST_KEYBOARD = 120;

/** Pinching shrinks the visual viewport too, and a dialog should grow with the zoom like everything else. */
function fitDialog(dialog, { height, offsetTop, scale }) {
  if (Math.abs(scale - 1) < 0.01 && height < document.documentElement.clientHeight - 1) {
    dialog.style.setProperty("--view-top", `${offsetTop}px`);
    dialog.style.setProperty("--view-height", `${height}px`);
  } else {
    dialog.removeAttribute("style");
  }
}

export function makeRoomForKeyboard(dialog) {
  const view = window.visualViewport;
  if (!view) return;
  const measure = () => ({ width: innerWidth, height: view.height * view.scale });
  let whole = measure();

  view.addEventListener("scroll", () => fitDialog(dialog, view));
  view.addEventListener("resize", () => {
    const field = document.querySelector("input:focus, textarea:focus");
    const size = measure();
    if (!field || size.width !== whole.width || size.height > whole.height) whole = size;
    document.documentElement.toggleAttribute("data-keyboard", whole.height - size.height > SHORTEST_KEYBOARD);
    fitDialog(dialog, view);
    if (field && dialog.contains(field)) field.scrollIntoView({ block: "nearest" });
  });
}
