// Turns an element's content into new HTML, touching only what differs.
import { Idiomorph } from "idiomorph";

function isEdited(control) {
  if (control.localName === "option") return control.selected !== control.defaultSelected;
  if (control.type === "checkbox" || control.type === "radio")
    return control.checked !== control.defaultChecked;
  return control.value !== control.defaultValue;
}

/** The controls whose state differs from their HTML, and their ancestors: isEqualNode cannot see that. */
function editedBranches(root) {
  const branches = new Set();
  for (const control of root.querySelectorAll("input, textarea, option")) {
    if (!isEdited(control)) continue;
    for (let node = control; node !== root && !branches.has(node); node = node.parentNode) branches.add(node);
  }
  return branches;
}

/** A `data-region` element arrives empty. Its content is morphed separately, and only when it has changed. */
function isRegion(old, fresh) {
  return Boolean(old.id) && old.id === fresh.id && fresh.hasAttribute("data-region");
}

function copyAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes)
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
}

export function morph(element, html, keepTyping) {
  const edited = editedBranches(element);
  const focused = document.activeElement;
  // Given text, Idiomorph would make a whole new document to parse it in.
  const parsed = document.createElement("template");
  parsed.innerHTML = html;
  Idiomorph.morph(element, parsed.content, {
    morphStyle: "innerHTML",
    // Idiomorph also leaves the focused element's children alone, which would freeze a button's label.
    ignoreActiveValue: Boolean(keepTyping && focused && focused.matches("input, textarea")),
    callbacks: {
      // Most of a screen is the same after a tap, and the browser compares a branch far faster than a script.
      beforeNodeMorphed(old, fresh) {
        if (!isRegion(old, fresh)) return edited.has(old) || !old.isEqualNode(fresh);
        copyAttributes(old, fresh);
        return false;
      },
      beforeAttributeUpdated: (name, node) => name !== "open" || node.localName !== "details",
    },
  });
  // Moving an element drops its focus, and Idiomorph gives it back only to text fields.
  if (focused && document.activeElement === document.body && element.contains(focused)) {
    focused.focus({ preventScroll: true });
  }
}
