// A worker that finds a QR code in a picture. Its query names the library's folder.
const folder = new URLSearchParams(location.search).get("folder");
const library = new URL(folder, location.href.replace(/app\/static\/(?!.*app\/static\/).*/, "")).href;
importScripts(`${library}zxing.js`);
// Left to itself, the library would fetch this from its makers' host.
const ready = ZXingWASM.prepareZXingModule({ overrides: { locateFile: (name) => library + name }, fireImmediately: true });

onmessage = async ({ data: picture, ports: [port] }) => {
  try {
    await ready;
    const found = await ZXingWASM.readBarcodes(picture, { formats: ["QRCode"], tryHarder: true, maxNumberOfSymbols: 1 });
    port.postMessage({ text: found.find((one) => one.isValid)?.text ?? null });
  } catch (error) {
    port.postMessage({ error: String(error) });
  }
};
