// Reads the QR code in a photo or in a camera's picture. The library is loaded at the first call.
const library = new URL(JSON.parse(top.document.getElementById("release").textContent).scanner, top.location).href;
const canvas = document.createElement("canvas");
let worker;
let broken;

export class DecoderFailed extends Error {}

function start() {
  worker = new Worker(new URL("decoder.js", import.meta.url));
  broken = new Promise((resolve) => (worker.onerror = ({ message }) => resolve({ error: message ?? "not loaded" })));
}

/** The code's text, or null. The picture is first shrunk to `longest` pixels. */
export async function textIn(source, width, height, longest) {
  if (!worker) start();
  const scale = Math.min(1, longest / Math.max(width, height));
  Object.assign(canvas, { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.imageSmoothingQuality = "high";
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
  const picture = context.getImageData(0, 0, canvas.width, canvas.height);
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ library, picture }, [port2, picture.data.buffer]);
  const { text, error } = await Promise.race([broken, new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)))]);
  port1.close();
  if (!error) return text;
  worker?.terminate();
  worker = null;
  throw new DecoderFailed(error);
}
