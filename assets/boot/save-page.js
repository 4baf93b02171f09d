// Writes second-wind.html from the parts that this page already has, so it needs no network.
// secondwind/site/saved_page.py fills the same template at build time.
import { download } from "./download.js";
import { bytes, embeddable } from "./parts.js";
import { files, saved, siteUrl } from "./settings.js";

/** Packing can outlast the tap that lets a share sheet open. The work is then kept for the next tap. */
let packed;

/** JSON that no text can break out of: a script element ends only at a "<". */
const scriptJson = (text) => JSON.stringify(text).replace(/</g, "\\u003c");
const escapeHtml = (text) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function newNonce() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
}

async function pack() {
  const names = Object.keys(files).filter((name) => name !== "startup");
  const blocks = names.map(
    // biome-ignore lint/suspicious/noUselessEscapeInString: this code sits inside a script element.
    async (name) => `<script type="application/gzip" id="part-${name}">${await embeddable(name)}<\/script>`,
  );
  try {
    const [template, ...parts] = await Promise.all([bytes("template"), ...blocks]);
    return { template: new TextDecoder().decode(template), parts: parts.join("\n") };
  } catch (cause) {
    const advice = saved ? "This file is damaged: download a new copy." : "Go online, reload and try again.";
    throw new Error(`The offline copy could not be made. ${advice}`, { cause });
  }
}

function fill({ template, parts }, data) {
  const slots = {
    NONCE: newNonce(),
    SITE: scriptJson(siteUrl),
    ADDRESS: escapeHtml(siteUrl),
    DATA: scriptJson(data),
    PARTS: parts,
  };
  // One pass, so that a slot's name inside the user's data stays text.
  return template.replace(/@@([A-Z]+)@@/g, (slot, name) => slots[name] ?? slot);
}

/** Resolves as `download` does. */
export async function savePage(data) {
  packed ||= await pack();
  const outcome = await download("second-wind.html", fill(packed, data || ""), "text/html");
  if (outcome !== "blocked") packed = undefined;
  return outcome;
}
