// Keeps the screen on during a game. Browsers offer a lock only over HTTPS or on localhost.
import { isApple, isOnHomeScreen } from "./keeping.js";

// On an iPhone's home screen the lock does nothing before iOS 18.4, which also brought `Iterator`.
const isLockIdle = isApple() && isOnHomeScreen() && !window.Iterator;
let lock;
let film;

async function stayAwake() {
  if (document.hidden || lock?.released === false) return;
  const granted = await navigator.wakeLock?.request("screen").catch(() => {});
  lock = granted ?? lock;
}

/** WebKit keeps the screen on for a video that has sound, isn't muted and doesn't loop. This one is blank and silent. */
function blankFilm() {
  // So that it stops nobody's music.
  if (navigator.audioSession) navigator.audioSession.type = "ambient";
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const pen = canvas.getContext("2d");
  const sound = new AudioContext();
  const tracks = [canvas.captureStream(), sound.createMediaStreamDestination().stream].flatMap((stream) => stream.getTracks());
  const video = Object.assign(document.createElement("video"), { className: "unseen", ariaHidden: "true", playsInline: true, srcObject: new MediaStream(tracks) });
  document.body.prepend(video);
  return () => {
    // A stream has a frame only when its canvas is painted.
    pen.fillRect(0, 0, 2, 2);
    Promise.all([sound.resume(), video.play()]).catch(() => {});
  };
}

// WebKit refuses until the page has been tapped, and the lock ends whenever the page is hidden.
for (const chance of ["pointerup", "click", "keydown", "visibilitychange"]) document.addEventListener(chance, stayAwake, true);
if (isLockIdle) document.addEventListener("click", () => (film ??= blankFilm())(), true);
stayAwake();
