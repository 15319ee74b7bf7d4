// A worker that finds a QR code in a picture.
let ready;

function load(library) {
  importScripts(`${library}zxing.js`);
  // Left to itself, the library would fetch its other half from its makers' host.
  return ZXingWASM.prepareZXingModule({ overrides: { locateFile: (name) => library + name }, fireImmediately: true });
}

onmessage = async ({ data: { library, picture }, ports: [port] }) => {
  try {
    await (ready ??= load(library));
    const found = await ZXingWASM.readBarcodes(picture, { formats: ["QRCode"], tryHarder: true, maxNumberOfSymbols: 1 });
    port.postMessage({ text: found.find((one) => one.isValid)?.text ?? null });
  } catch (error) {
    port.postMessage({ error: String(error) });
  }
};
