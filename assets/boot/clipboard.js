// Copies text, on plain HTTP too, where a page has no `navigator.clipboard`.

/** Works only during a tap. Safari wants a selection, and everything outside an open dialog is inert. */
function copyByCommand(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  getSelection().selectAllChildren(document.querySelector("dialog[open]") || document.body);
  const copied = document.execCommand("copy");
  getSelection().removeAllRanges();
  document.removeEventListener("copy", fill);
  if (!copied) throw new Error("This browser would not let the app copy. Download the file instead.");
}

export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    copyByCommand(text);
  }
}
