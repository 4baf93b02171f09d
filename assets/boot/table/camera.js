// Reads QR codes from the camera. It is loaded when a scanner first opens.
import decodeQR from "qr/decode.js";

const PAUSE_MS = 60;
const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSE_MS));

/** Reports each code once for as long as it stays the last one seen, until `signal` aborts. */
export async function scan(video, signal, report) {
  const wanted = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 1280 } };
  const stream = await navigator.mediaDevices.getUserMedia({ video: wanted });
  try {
    Object.assign(video, { srcObject: stream, muted: true, playsInline: true });
    if (!signal.aborted) await video.play();
    const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    for (let last; !signal.aborted; await pause()) {
      const text = video.videoWidth && read(video, context);
      if (text && text !== last) report((last = text));
    }
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}

function read(video, context) {
  const { videoWidth: width, videoHeight: height } = video;
  Object.assign(context.canvas, { width, height });
  context.drawImage(video, 0, 0);
  try {
    return decodeQR(context.getImageData(0, 0, width, height), { timeLimit: PAUSE_MS });
  } catch {
    return ""; // It throws when a picture holds no code.
  }
}
