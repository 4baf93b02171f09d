// Gets the user's data out when Python cannot start. The app imports both kinds of file.
import { download } from "./download.js";
import { embedded } from "./settings.js";
import { records } from "./storage.js";

/** Everything but the last screen, so that a kind of record which this script has never heard of is rescued too. */
function dataRecords() {
  const all = records();
  delete all.screen;
  return all;
}

export const hasStoredData = () => Object.keys(dataRecords()).some((key) => key !== "place");

export function downloadStored() {
  const file = { format: "second-wind-storage", version: 1, records: dataRecords() };
  download("second-wind-rescue.json", JSON.stringify(file, null, 1), "application/json");
}

export function downloadEmbedded() {
  download("second-wind-backup.json", embedded, "application/json");
}
