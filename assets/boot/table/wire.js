// NaCl's box and MQTT, for `Wire` in app/ports.py. It is loaded when a shared table first needs it.
import mqtt from "mqtt";
import nacl from "tweetnacl";

// A hidden tab's timers may fire only once a minute, and a broker waits one and a half times this.
const KEEP_ALIVE_S = 90;
const RETRY_MS = 2000;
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
const isSound = (key) =>
  key.length === nacl.box.publicKeyLength &&
  key.some(Boolean) &&
  nacl.verify(nacl.scalarMult(MINUS_ONE, key), key);

const sharedKeys = new Map();

/** Agreeing on a key takes far longer than sealing with it. */
function sharedKey(secret, other) {
  const name = `${secret}/${other}`;
  if (sharedKeys.size > 100) sharedKeys.clear();
  if (!sharedKeys.has(name))
    sharedKeys.set(name, isSound(other) ? nacl.box.before(other, secret) : undefined);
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

function dial(address, topics, will, mostBytes, report) {
  const client = mqtt.connect(address, {
    clientId: `sw${Array.from(nacl.randomBytes(8), (byte) => byte.toString(16)).join("")}`,
    keepalive: KEEP_ALIVE_S,
    reconnectPeriod: RETRY_MS,
    reconnectOnConnackError: true,
    resubscribe: false,
    // Every connection begins with the newest post, so nothing older is worth sending.
    queueQoSZero: false,
    // Otherwise it starts a worker, which the page's policy forbids.
    timerVariant: "native",
    will: { topic: will, payload: ".", qos: 0, retain: false },
  });
  client.on("connect", () => client.subscribe(topics, { qos: 0 }, (error) => error || report("connected")));
  client.on("close", () => report("lost"));
  client.on("error", () => {}); // A close follows.
  // Pyodide cannot read the Buffer that MQTT.js gives.
  client.on(
    "message",
    (topic, data, { retain }) =>
      data.length > mostBytes || report("received", topic, new Uint8Array(data), retain),
  );
  return client;
}

/** Ending it by force has the relay publish the will. */
function hangUp(client) {
  for (const event of ["connect", "close", "message"]) client.removeAllListeners(event);
  client.end(true);
}

/** `report` gets the name of one of `Listener`'s methods, and its arguments. */
function connect(...terms) {
  const report = terms.at(-1);
  const closed = new AbortController();
  let client = dial(...terms);
  let hiddenAt = Date.now();
  const redial = () => {
    hangUp(client);
    report("lost");
    client = dial(...terms);
  };
  const onVisibility = () => {
    if (document.hidden) hiddenAt = Date.now();
    else if (Date.now() - hiddenAt > ASLEEP_MS) redial();
  };
  document.addEventListener("visibilitychange", onVisibility, { signal: closed.signal });
  addEventListener("online", redial, { signal: closed.signal });
  return {
    publish: (topic, data) => void client.publish(topic, data, { qos: 0, retain: true }, () => {}),
    close() {
      closed.abort();
      hangUp(client);
    },
  };
}

/** Only `secondwind table` has an address to tell, and it speaks plain HTTP. */
async function tableSite(saved) {
  if (saved || location.protocol !== "http:") return "";
  const answer = await fetch("table.json", { cache: "no-store" }).then((response) => response.json());
  return String(answer.site || "");
}

export async function start(saved) {
  const publicKey = (secret) => nacl.box.keyPair.fromSecretKey(secret).publicKey;
  return { publicKey, sharedKey, seal, open, connect, tableSite: await tableSite(saved).catch(() => "") };
}
