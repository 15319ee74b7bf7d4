// The page that takes a game's code: from the camera where that is allowed, and else from a photo.
import { DecoderFailed, textIn } from "./reading.js";

const FRAME_PIXELS = 1280;
// A screen's own pixels show in a sharp photo and confuse the decoder, so the smaller sizes come first.
const PHOTO_PIXELS = [1280, 720, 2560];
const REST_MS = 120;
const CAMERA = { video: { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 1280 } } };

const [video, photo, form, refusal] = ["camera", "photo", "paste", "code-refusal"].map((id) => document.getElementById(id));
// Stands for the camera's present run. What an earlier run gets back late is dropped.
let run = null;
let lastSeen;

function show(state) {
  for (const part of document.querySelectorAll("[data-when]")) part.hidden = !part.dataset.when.split(" ").includes(state);
}

function send(text) {
  form.elements.code.value = text;
  form.requestSubmit();
}

const release = (stream) => stream?.getTracks().forEach((track) => track.stop());

function stop(state = "off") {
  run = null;
  release(video.srcObject);
  video.srcObject = null;
  show(state);
}

async function start() {
  stop("asking");
  lastSeen = null;
  const mine = (run = {});
  try {
    const stream = await navigator.mediaDevices.getUserMedia(CAMERA);
    if (run !== mine) return release(stream);
    video.srcObject = stream;
    stream.getVideoTracks()[0].onended = () => run === mine && stop();
    show("on");
    await video.play();
    while (run === mine) {
      const text = video.videoWidth && (await textIn(video, video.videoWidth, video.videoHeight, FRAME_PIXELS));
      // A code that was refused stays in view, and is not sent again.
      if (run === mine && text && text !== lastSeen) send((lastSeen = text));
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
    }
  } catch (error) {
    if (run === mine) stop(error instanceof DecoderFailed ? "failed" : "denied");
  }
}

async function read(file) {
  stop("reading");
  refusal.replaceChildren();
  try {
    const picture = await createImageBitmap(file);
    let text;
    for (const longest of PHOTO_PIXELS) text ??= await textIn(picture, picture.width, picture.height, longest);
    picture.close();
    show(text ? "off" : "none");
    if (text) send(text);
  } catch (error) {
    show(error instanceof DecoderFailed ? "failed" : "none");
  }
}

document.getElementById("start-camera").addEventListener("click", start);
photo.addEventListener("change", () => {
  const [file] = photo.files;
  if (file) read(file);
  photo.value = "";
});
// A phone has one camera, and the app that takes the photo needs it.
photo.addEventListener("click", () => stop());
addEventListener("pagehide", () => stop());
document.addEventListener("visibilitychange", () => document.hidden && run && stop());
// A link that was refused didn't ask for the camera.
if ("waits" in document.getElementById("scanner").dataset) stop();
else start();
