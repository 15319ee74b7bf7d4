// A few quiet sounds, made as they are needed, and the switch that mutes them. A sound is given only its name.
import { byId } from "../page.js";
import { local } from "../storage.js";

const MUTED = "muted";
const VOLUME = 0.16;
const SILENT = 0.0001;

// A tone is [start, length, hertz, loudness], in seconds. A rustle is the same, with noise round that pitch.
const SOUNDS = {
  dice: { rustles: [[0, 0.04, 2400, 1], [0.09, 0.04, 1900, 0.8], [0.2, 0.04, 2700, 0.7], [0.27, 0.05, 2100, 0.4]] },
  knock: { tones: [[0, 0.09, 220, 0.7], [0.13, 0.11, 262, 0.6]] },
  card: { rustles: [[0, 0.16, 3200, 0.5], [0.17, 0.05, 1200, 0.9]] },
  hush: { tones: [[0, 0.5, 311, 0.4], [0.22, 0.8, 294, 0.4]] },
  turn: { tones: [[0, 0.35, 659, 0.35], [0.11, 0.5, 880, 0.3]] },
  stamp: { tones: [[0, 0.3, 147, 1]], rustles: [[0, 0.09, 500, 1]] },
  solved: { tones: [[0, 0.4, 392, 0.5], [0.13, 0.4, 494, 0.5], [0.26, 0.4, 587, 0.5], [0.39, 1, 784, 0.5]] },
};

const toggle = byId("sound");
let audio;

/** A browser allows sound after a tap, and some after a tap on the page before. A page with no switch is silent. */
export function wake() {
  if (local.get(MUTED) || !window.AudioContext || !toggle) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

function tone(hertz) {
  const source = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
  return [source, source];
}

function rustle(hertz, length) {
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * length), audio.sampleRate);
  buffer.getChannelData(0).forEach((_, index, samples) => (samples[index] = Math.random() * 2 - 1));
  const source = new AudioBufferSourceNode(audio, { buffer });
  return [source, source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: hertz }))];
}

/** Nothing is kept for later, so a sound that the browser doesn't yet allow is left out. */
export function play(name, delay = 0) {
  if (local.get(MUTED) || document.hidden || audio?.state !== "running") return;
  const { tones = [], rustles = [] } = SOUNDS[name];
  for (const [make, notes] of [[tone, tones], [rustle, rustles]]) {
    for (const [start, length, hertz, loudness] of notes) {
      const [source, output] = make(hertz, length);
      const [level, at] = [new GainNode(audio, { gain: 0 }), audio.currentTime + delay + start];
      level.gain.setValueAtTime(SILENT, at).exponentialRampToValueAtTime(VOLUME * loudness, at + 0.008);
      level.gain.exponentialRampToValueAtTime(SILENT, at + length);
      output.connect(level).connect(audio.destination);
      source.start(at);
      source.stop(at + length);
    }
  }
}

const showSwitch = () => toggle?.setAttribute("aria-checked", !local.get(MUTED));

toggle?.addEventListener("click", () => {
  local.set(MUTED, !local.get(MUTED));
  showSwitch();
  wake();
  play("turn");
});
document.addEventListener("click", wake, true);
showSwitch();
