// Web storage that never throws: a browser may block it, or it may be full.
const PREFIX = "second-wind:";

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

export const readJson = (key, area = "localStorage") =>
  attempt(() => JSON.parse(window[area].getItem(PREFIX + key)), null);

export const remove = (key) => attempt(() => localStorage.removeItem(PREFIX + key));

/** Returns whether the text was stored. */
export const write = (key, text) =>
  attempt(() => {
    localStorage.setItem(PREFIX + key, text);
    return true;
  }, false);

/** Every record of the app as its raw string, by key without the prefix. Undo steps are left out. */
export function records() {
  const isRecord = (key) => key.startsWith(PREFIX) && !/^(un|re)do:/.test(key.slice(PREFIX.length));
  const keys = attempt(() => Object.keys(localStorage), []).filter(isRecord);
  return Object.fromEntries(keys.map((key) => [key.slice(PREFIX.length), localStorage.getItem(key)]));
}
