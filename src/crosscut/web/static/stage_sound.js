// Each moment's sound, made here from oscillators and noise. A game's stylesheet picks the key and the timbre.

let audio = null;

export const isOn = () => audio !== null;

export function toggle() {
  audio?.close();
  audio = audio ? null : new AudioContext();
  if (audio) notes([0, 7], 0, 0.12, 0.6);
}

// Cuts off whatever is sounding, or is about to.
export function hush() {
  if (!audio) return;
  audio.close();
  audio = new AudioContext();
}

function sound(source, through, after, length, loudness, attack = 0.008) {
  const [gain, at] = [audio.createGain(), audio.currentTime + after];
  gain.gain.setValueAtTime(0.0001, at);
  gain.gain.exponentialRampToValueAtTime(loudness, at + attack);
  gain.gain.exponentialRampToValueAtTime(0.0001, at + length);
  source.connect(through).connect(gain).connect(audio.destination);
  source.start(at);
  source.stop(at + length);
}

function notes(semitones, after, apart, length) {
  const style = getComputedStyle(document.body);
  semitones.forEach((step, at) => {
    const frequency = Number(style.getPropertyValue("--key")) * 2 ** (step / 12);
    const tone = new OscillatorNode(audio, { frequency, type: style.getPropertyValue("--timbre").trim() });
    sound(tone, new BiquadFilterNode(audio, { frequency: 1600 }), after + at * apart, length, 0.12);
  });
}

function noise(after, length, frequency, loudness, attack) {
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * length), audio.sampleRate);
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1), 0);
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 2.5 });
  sound(new AudioBufferSourceNode(audio, { buffer }), filter, after, length, loudness, attack);
}

const CHORDS = { good: [0, 4, 7, 12], mixed: [0, 5, 7], bad: [-5, -9, -12], "": [0, 7] };

export function play(moment, landing) {
  if (!audio) return;
  const { kind, tone } = moment.dataset;
  const dice = Math.min(moment.querySelectorAll(".hand .throw").length, 5);
  for (let die = 0; die < dice; die++) {
    for (const bounce of [0.34, 0.62, 0.8, 0.9]) noise(bounce * landing + Math.random() * 0.09, 0.06, 1500 + Math.random() * 1800, 1.1 - bounce, 0.002);
  }
  if (kind === "cut") noise(0, 0.7, 500, 0.5, 0.25);
  if (kind === "card") noise(0, 0.22, 3200, 0.3, 0.06);
  if (kind === "ending") notes([-12, ...CHORDS[tone], 19], landing, 0.28, 4);
  else if (kind === "great" || kind === "cut") notes(CHORDS[tone], landing, tone === "bad" ? 0.45 : 0.13, 2.2);
  else if (tone) notes(CHORDS[tone].slice(0, 2), landing, 0.1, 0.6);
}
