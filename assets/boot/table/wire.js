// NaCl's box and MQTT, for `Wire` in app/ports.py. It is loaded when a shared table first needs it.
import mqtt from "mqtt";
import nacl from "tweetnacl";

// A hidden tab's timers may fire only once a minute, and a broker waits one and a half times this.
const KEEP_ALIVE_S = 90;
// A dead socket can look open for minutes. The relay is pinged this often, and may miss one answer.
const WATCH_MS = 5000;
// For each `Failure` in app/ports.py, the first and the longest wait before reconnecting. The wait doubles.
const RETRY_S = {
  unreachable: [1, 8],
  refused: [10, 60],
  subscription: [10, 60],
  password: [60, 900],
  insecure: [900, 900],
};
// Two of a CONNACK's codes.
const BAD_PASSWORD = 4;
const NOT_AUTHORISED = 5;
const SITE_MS = 10000;
// A phone that has slept longer may hold a socket that only looks open.
const ASLEEP_MS = 10000;

// One less than five times the order of Curve25519's base point, low byte first. Clamping leaves it as it is.
const MINUS_ONE = Uint8Array.from(
  "a023cdd083ef5bb82f10d62e59e15a6800000000000000000000000000000050".match(/../g),
  (byte) => Number.parseInt(byte, 16),
);

/**
 * TweetNaCl takes any 32 bytes as a key. A low-order one gives a shared key that everyone knows, and a real one
 * has other spellings that open the same boxes. Only zero, and a key as a key pair has it, times -1 is itself.
 */
const isSafeKey = (key) =>
  key.length === nacl.box.publicKeyLength &&
  key.some(Boolean) &&
  nacl.verify(nacl.scalarMult(MINUS_ONE, key), key);

const sharedKeys = new Map();

/** Cached, as deriving a shared key takes far longer than encrypting with it. */
function sharedKey(secret, other) {
  const name = `${secret}/${other}`;
  if (sharedKeys.size > 100) sharedKeys.clear();
  if (!sharedKeys.has(name))
    sharedKeys.set(name, isSafeKey(other) ? nacl.box.before(other, secret) : undefined);
  return sharedKeys.get(name);
}

function seal(plain, secret, other) {
  const key = sharedKey(secret, other);
  if (!key) return undefined;
  const nonce = nacl.randomBytes(nacl.box.nonceLength);
  const box = nacl.box.after(plain, nonce, key);
  const sealed = new Uint8Array(nonce.length + box.length);
  sealed.set(nonce);
  sealed.set(box, nonce.length);
  return sealed;
}

function open(sealed, secret, other) {
  const [nonce, box] = [sealed.subarray(0, nacl.box.nonceLength), sealed.subarray(nacl.box.nonceLength)];
  const key = box.length && sharedKey(secret, other);
  return (key && nacl.box.open.after(box, nonce, key)) || undefined;
}

/** One attempt to connect. Until `hangUp`, it reports when it has subscribed, each message, and any failure. */
function dial(address, topics, will, { connected, received, failed }) {
  const client = mqtt.connect(address, {
    clientId: `sw${Array.from(nacl.randomBytes(8), (byte) => byte.toString(16)).join("")}`,
    keepalive: KEEP_ALIVE_S,
    reconnectPeriod: 0,
    resubscribe: false,
    // Messages are cumulative and the newest is sent on connecting, so older ones need no queue.
    queueQoSZero: false,
    // Otherwise it starts a worker, which the page's policy forbids.
    timerVariant: "native",
    will: { topic: will, payload: ".", qos: 0, retain: false },
  });
  let ended = false;
  let missedPings = 0;
  const unlessEnded =
    (then) =>
    (...details) =>
      ended || then(...details);
  const fail = unlessEnded(failed);
  const watch = setInterval(() => {
    if (++missedPings > 2) fail("unreachable");
    else if (client.connected) client.sendPing();
  }, WATCH_MS);
  client.on("packetreceive", ({ cmd, returnCode }) => {
    missedPings = 0;
    if (cmd === "connack" && returnCode) fail(refusalOf(returnCode));
  });
  client.on("connect", () =>
    client.subscribe(topics, { qos: 0 }, (error, _, suback) => {
      if (error) fail(suback ? "subscription" : "unreachable");
      else if (!ended) connected();
    }),
  );
  client.on("close", () => fail("unreachable"));
  client.on("error", () => {}); // A close follows.
  client.on("message", unlessEnded(received));
  const publish = (topic, data, retain) => void client.publish(topic, data, { qos: 0, retain }, () => {});
  return {
    publish,
    /** A forced end loses what was just published. A clean one discards MQTT's will, so it is sent here. */
    hangUp(cleanly) {
      ended = true;
      clearInterval(watch);
      if (cleanly && client.connected) publish(will, ".", false);
      client.end(!(cleanly && client.connected));
    },
  };
}

const refusalOf = (code) => ([BAD_PASSWORD, NOT_AUTHORISED].includes(code) ? "password" : "refused");

/** `report` gets the name of one of `Listener`'s methods, and its arguments. */
function connect(address, topics, will, mostBytes, report) {
  const closed = new AbortController();
  let [call, retry, failures, connectedAt, hiddenAt] = [null, 0, 0, 0, Date.now()];
  const hangUp = (cleanly) => {
    clearTimeout(retry);
    call?.hangUp(cleanly);
    call = null;
  };
  const events = {
    connected() {
      connectedAt = Date.now();
      report("connected");
    },
    // Pyodide cannot read the Buffer that MQTT.js gives.
    received: (topic, data, { retain }) =>
      data.length > mostBytes || report("received", topic, new Uint8Array(data), retain),
    failed(failure) {
      hangUp(false);
      // A relay that drops each connection at once is no better than one that is down.
      if (connectedAt && Date.now() - connectedAt > WATCH_MS) failures = 0;
      connectedAt = 0;
      const [first, longest] = RETRY_S[failure];
      retry = setTimeout(attempt, 1000 * Math.min(first * 2 ** failures++, longest));
      report("lost", failure);
    },
  };
  const attempt = () => {
    try {
      call = dial(address, topics, will, events);
    } catch (error) {
      // Deferred, as `connect` has not yet returned to its caller.
      retry = setTimeout(events.failed, 0, error.name === "SecurityError" ? "insecure" : "unreachable");
    }
  };
  const reconnect = () => {
    hangUp(false);
    if (connectedAt) report("lost", "unreachable");
    [failures, connectedAt] = [0, 0];
    attempt();
  };
  const onVisibility = () => {
    if (document.hidden) hiddenAt = Date.now();
    else if (Date.now() - hiddenAt > ASLEEP_MS) reconnect();
  };
  document.addEventListener("visibilitychange", onVisibility, { signal: closed.signal });
  addEventListener("online", reconnect, { signal: closed.signal });
  attempt();
  return {
    publish: (topic, data, retain) => call?.publish(topic, data, retain),
    close() {
      closed.abort();
      hangUp(true);
    },
  };
}

/**
 * Only `secondwind table` has an address to tell, and it speaks plain HTTP. It may be down when the page loads,
 * and the laptop may change networks, so it is polled until the answer shows that this is an ordinary host.
 */
async function watchTableSite(saved) {
  let site = "";
  const ask = async () => {
    const response = await fetch("table.json", { cache: "no-store" }).catch(() => null);
    if (response) site = String((await response.json().catch(() => null))?.site || "");
    if (site || !response) setTimeout(ask, SITE_MS);
  };
  if (!saved && location.protocol === "http:") await ask();
  return () => site;
}

export async function start(saved) {
  const publicKey = (secret) => nacl.box.keyPair.fromSecretKey(secret).publicKey;
  return { publicKey, sharedKey, seal, open, connect, tableSite: await watchTableSite(saved) };
}
