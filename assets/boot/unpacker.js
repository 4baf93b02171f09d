// A worker for the saved page: it unpacks parts while the page itself is still being read, or starting Python.
import { fromBase85 } from "./base85.js";

async function unpack(text) {
  const { body } = new Response(fromBase85(text));
  return new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

// One at a time, as they come in the order in which they are needed.
let last = Promise.resolve();
addEventListener("message", ({ data, ports: [reply] }) => {
  last = last
    .then(() => unpack(data))
    .then(
      (buffer) => reply.postMessage({ buffer }, [buffer]),
      (error) => reply.postMessage({ error }),
    );
});
