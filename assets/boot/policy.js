// The page's own policy must allow any WebSocket, since a GM can name any relay. A second one, added once the app
// has started, narrows that to the relays that were agreed to. Nothing can widen it again but a reload.
import { saved } from "./settings.js";

let allowed = [];

export function connectOnlyTo(origins) {
  allowed = origins;
  const policy = document.createElement("meta");
  policy.httpEquiv = "Content-Security-Policy";
  policy.content = ["connect-src data:", ...(saved ? [] : ["'self'"]), ...origins].join(" ");
  document.head.append(policy);
  policy.remove(); // It still holds, and a copy saved from the browser's menu will not inherit it.
}

export const mayConnect = (origin) => allowed.includes(origin);
