// What kind of device this is, and whether the app is installed on it.

function findPlatform({ userAgent, maxTouchPoints }) {
  // Every browser on iOS is WebKit. An iPad says that it is a Mac, but no Mac has a touch screen.
  const touchMac = /Macintosh/.test(userAgent) && maxTouchPoints > 1;
  if (/iPhone|iPad|iPod/.test(userAgent) || touchMac) return "ios";
  if (/Android/.test(userAgent)) return "android";
  // Chrome and its kin name Safari too, but only Safari gives a Version.
  return /Macintosh.*Version\/.*Safari/.test(userAgent) ? "safari" : "desktop";
}

export const platform = findPlatform(navigator);
export const installed = navigator.standalone === true || matchMedia("(display-mode: standalone)").matches;
