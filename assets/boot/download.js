// Hands the user a file: as a download, or through the share sheet where downloads cannot be relied on.
import { installed, platform } from "./platform.js";

function followLink(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  // Safari reads the blob only once the user has answered its prompt.
  setTimeout(() => URL.revokeObjectURL(link.href), 300000);
}

/**
 * Resolves to "asked" for a download, since a browser never says whether one worked. The share sheet gives
 * "shared", "cancelled" or "blocked". It opens only within five seconds of a tap, so await nothing before this.
 */
export function download(name, content, type) {
  const files = [new File([content], name, { type })];
  if (platform === "ios" && installed && navigator.canShare && navigator.canShare({ files })) {
    const failure = (error) => (error.name === "AbortError" ? "cancelled" : "blocked");
    return navigator.share({ files }).then(() => "shared", failure);
  }
  followLink(files[0]);
  return Promise.resolve("asked");
}
