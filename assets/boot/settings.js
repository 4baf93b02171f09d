// What the build, or the download of a saved page, wrote into this page.
const read = (id) => JSON.parse(document.getElementById(id).textContent);
const settings = read("shell-settings");

export const { version, saved, files } = settings;
export const embedded = saved ? read("shell-data") : "";

function findSite() {
  if (saved) return read("shell-site-url");
  // In a copy saved from the browser's menu, this link still holds the address that the site wrote into it.
  if (location.protocol === "file:")
    return document.getElementById("shell-origin").getAttribute("href") || "";
  return new URL(".", location.href).href;
}

export const siteUrl = findSite();
