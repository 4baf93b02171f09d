// <shell-scanner>: the camera's picture, and a `secondwind-scan` event for each QR code that comes into it.
import { loadPart } from "./parts.js";

const TROUBLE = {
  NotAllowedError: "The browser has not let the app use the camera.",
  NotFoundError: "This device has no camera.",
  Insecure: "A browser offers its camera only on HTTPS. Use the phone's own camera app, or paste the link.",
};

export class Scanner extends HTMLElement {
  connectedCallback() {
    this.stopped = new AbortController();
    this.start(this.stopped.signal).catch((error) => {
      const message = document.createElement("p");
      message.className = "banner";
      message.setAttribute("role", "alert");
      message.textContent = TROUBLE[error.name] || "The camera could not be started.";
      this.replaceChildren(message);
    });
  }

  disconnectedCallback() {
    this.stopped.abort();
  }

  async start(signal) {
    if (!navigator.mediaDevices) throw Object.assign(new Error(), { name: "Insecure" });
    const video = document.createElement("video");
    video.setAttribute("aria-label", "The camera's picture");
    this.replaceChildren(video);
    const { scan } = await loadPart("camera");
    await scan(video, signal, (detail) => dispatchEvent(new CustomEvent("secondwind-scan", { detail })));
  }
}
