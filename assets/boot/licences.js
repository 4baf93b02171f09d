// <shell-licences> shows the licences in place: an installed app has no Back button to return from a file.
import { saved } from "./settings.js";

async function read() {
  if (saved) return document.getElementById("licences").textContent;
  const response = await fetch("licences.txt");
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.text();
}

/** The file's lines are too long for a phone, so they are wrapped afresh, without their ruled lines. */
function paragraph(text) {
  const element = document.createElement("p");
  const title = /^(.+)\n=+$/.exec(text);
  if (title) element.appendChild(document.createElement("b")).append(title[1]);
  else element.append(text.replace(/[-=*]{4,}/g, ""));
  return element;
}

export class Licences extends HTMLElement {
  /** The text goes in a shadow tree, which neither a redraw nor the stored last screen sees. */
  async connectedCallback() {
    if (this.shadowRoot) return;
    const root = this.attachShadow({ mode: "open" });
    const text = await read().catch(() => "The licences did not arrive. Go online and reload.");
    root.append(
      ...text
        .trim()
        .split(/\n\s*\n/)
        .map(paragraph),
    );
  }
}
