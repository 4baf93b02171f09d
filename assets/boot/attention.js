// Keeps a phone's screen on in a fight, and buzzes when its player is needed. Both APIs may be missing.
let wanted = false;
let lock = Promise.resolve();

// Each call waits for the last, so that a lock which is still being granted is let go too.
function renewLock() {
  lock = lock
    .then(async (held) => {
      await held?.release();
      return wanted && !document.hidden ? navigator.wakeLock?.request("screen") : undefined;
    })
    // A browser may refuse, as when the battery is low.
    .catch(() => {});
}

// A browser drops the lock whenever the page is hidden.
document.addEventListener("visibilitychange", () => wanted && renewLock());

export function attend(stayOn, buzz) {
  if (stayOn !== wanted) {
    wanted = stayOn;
    renewLock();
  }
  // Chromium logs an error for a page that vibrates before it has been touched.
  if (buzz && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
}
