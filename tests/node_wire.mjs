// Runs the browser's wire.js, bundled as the site bundles it, for tests/node_wire.py. Each line in is a call, and
// each line out is its result or a report from a connection. Bytes go as hex. Time passes only when it is told to.
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";
import nacl from "tweetnacl";
import Socket from "ws"; // MQTT.js brings it, and Node 20 has no WebSocket of its own.

const bundle = process.argv[2];
await build({
  entryPoints: [fileURLToPath(new URL("../assets/boot/table/wire.js", import.meta.url))],
  bundle: true,
  outfile: bundle,
  format: "esm",
  external: ["crypto"],
});

const bytes = (hex) => new Uint8Array(Buffer.from(hex, "hex"));
const hex = (data) => (data ? Buffer.from(data).toString("hex") : null);
const say = (message) => console.log(JSON.stringify(message));

// Shorter waits are the libraries' ways of yielding, and stay real.
const LEAST_WAIT_MS = 500;
const real = { setTimeout, clearTimeout, fetch };
const timers = new Set();
let now = Date.now();
let dials = 0;

function schedule(repeats, then, wait, ...details) {
  if (!(wait >= LEAST_WAIT_MS)) return real.setTimeout(then, wait, ...details);
  const timer = { at: now + wait, every: repeats && wait, run: () => then(...details), unref() {} };
  timers.add(timer);
  return timer;
}

const cancel = (timer) => timers.delete(timer) || real.clearTimeout(timer);
const page = new EventTarget();
globalThis.navigator ??= {};
Date.now = () => now;
Object.assign(globalThis, {
  self: globalThis,
  window: globalThis,
  document: page,
  addEventListener: page.addEventListener.bind(page),
  setTimeout: (...terms) => schedule(false, ...terms),
  setInterval: (...terms) => schedule(true, ...terms),
  clearTimeout: cancel,
  clearInterval: cancel,
  fetch: (path, options) => real.fetch(new URL(path, location), options),
  WebSocket: class extends Socket {
    constructor(address, protocols) {
      if (location.protocol === "https:" && address.startsWith("ws:"))
        throw new DOMException("Mixed content", "SecurityError");
      super(address, protocols);
      dials++;
    }
  },
});

const { start } = await import(pathToFileURL(bundle));
const lines = [];
let wire;

const calls = {
  async start(site) {
    globalThis.location = new URL(site);
    timers.clear();
    dials = 0;
    wire = await start(false);
  },
  async advance(milliseconds) {
    const end = now + milliseconds;
    for (;;) {
      const [next] = [...timers].filter(({ at }) => at <= end).sort((one, other) => one.at - other.at);
      if (!next) break;
      now = next.at;
      if (next.every) next.at += next.every;
      else timers.delete(next);
      await next.run();
    }
    now = end;
  },
  dials: () => dials,
  tableSite: () => wire.tableSite(),
  crypto: (name, ...terms) => hex(wire[name](...terms.map(bytes))),
  // TweetNaCl by itself, as a stranger would use it.
  unchecked: (secret, other) => hex(nacl.box.before(bytes(other), bytes(secret))),
  connect(...terms) {
    const line = lines.length;
    const report = (name, ...details) =>
      say({ line, name, details: details.map((each) => (each instanceof Uint8Array ? hex(each) : each)) });
    lines.push(wire.connect(...terms, report));
    return line;
  },
  publish: (line, topic, data, retain) => lines[line].publish(topic, bytes(data), retain),
  close: (line) => lines[line].close(),
};

for await (const text of createInterface({ input: process.stdin })) {
  const [name, ...terms] = JSON.parse(text);
  say({ result: (await calls[name](...terms)) ?? null });
}
process.exit();
