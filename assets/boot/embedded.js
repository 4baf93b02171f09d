// The parts inside a saved page, each gzipped and in base85. The build defines `UNPACKER`, a worker's source.

let unpacker;
let busy = 0;

/** The parts follow the shell's script, so that the last screen need not wait for them to be parsed. */
export async function embeddedText(name) {
  const part = () => document.getElementById(`part-${name}`);
  await new Promise((resolve) => {
    const parsing = new MutationObserver(look);
    function look() {
      if (document.readyState === "loading" && !part()?.nextSibling) return;
      parsing.disconnect();
      resolve();
    }
    parsing.observe(document.body, { childList: true });
    addEventListener("DOMContentLoaded", look);
    look();
  });
  return part().textContent;
}

export async function unpacked(name) {
  busy++;
  try {
    unpacker ||= new Worker(URL.createObjectURL(new Blob([UNPACKER], { type: "text/javascript" })));
    const [text, { port1, port2 }] = [await embeddedText(name), new MessageChannel()];
    const { data } = await new Promise((resolve, reject) => {
      port1.onmessage = resolve;
      unpacker.addEventListener("error", () => reject(new Error("it could not be unpacked")));
      unpacker.postMessage(text, [port2]);
    });
    port1.close();
    if (data.error) throw data.error;
    return new Uint8Array(data.buffer);
  } finally {
    // Ending the worker frees its memory.
    if (--busy === 0) unpacker = unpacker?.terminate();
  }
}
