// Writes second-wind.html from the parts that this page already has, so it needs no network.
// secondwind/site/saved_page.py fills the same template at build time.
import { download } from "./download.js";
import { bytes, embeddable } from "./parts.js";
import { files, saved, siteUrl } from "./settings.js";

/** JSON that no text can break out of: a script element ends only at a "<". */
const scriptJson = (text) => JSON.stringify(text).replace(/</g, "\\u003c");

function newNonce() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function assemble(data) {
  const blocks = Object.keys(files).map(
    async (name) => `<script type="application/gzip" id="part-${name}">${await embeddable(name)}<\/script>`,
  );
  const [template, ...parts] = await Promise.all([bytes("template"), ...blocks]);
  const slots = { NONCE: newNonce(), SITE: scriptJson(siteUrl), DATA: scriptJson(data), PARTS: parts.join("\n") };
  // One pass, so that a slot's name inside the user's data stays text.
  return new TextDecoder().decode(template).replace(/@@([A-Z]+)@@/g, (slot, name) => slots[name] || slot);
}

export async function savePage(data) {
  let page;
  try {
    page = await assemble(data || "");
  } catch (cause) {
    const advice = saved ? "This file is damaged: download a new copy." : "Go online, reload and try again.";
    throw new Error(`The offline copy could not be made. ${advice}`, { cause });
  }
  download("second-wind.html", page, "text/html");
}
