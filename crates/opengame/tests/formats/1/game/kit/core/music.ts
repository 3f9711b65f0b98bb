// Plays the game's tune, which ships as notes, through WebAudio.

export type Instrument = "flute" | "reed" | "brass" | "bell" | "pluck" | "bass" | "kick" | "snare" | "hat";

/** First step, length in steps, and MIDI pitch, which drums ignore. A step is a sixteenth note, and may be split. */
export type Note = readonly [step: number, length: number, pitch: number];

export interface Tune {
  beatsPerMinute: number;
  /** The length of the loop. */
  steps: number;
  voices: readonly { instrument: Instrument; notes: readonly Note[] }[];
}

interface Timbre {
  wave: OscillatorType | "noise";
  level: number;
  attack: number;
  /** Seconds for the level to fall to about a third. */
  decay: number;
  filter: readonly [BiquadFilterType, number];
  /** A drum rings this many seconds whatever its note's length. */
  ring?: number;
}

const TIMBRES: Readonly<Record<Instrument, Timbre>> = {
  flute: { wave: "triangle", level: 0.3, attack: 0.03, decay: 1.2, filter: ["lowpass", 3000] },
  reed: { wave: "square", level: 0.14, attack: 0.008, decay: 0.45, filter: ["lowpass", 2400] },
  brass: { wave: "sawtooth", level: 0.21, attack: 0.025, decay: 0.9, filter: ["lowpass", 1900] },
  bell: { wave: "sine", level: 0.32, attack: 0.005, decay: 0.5, filter: ["lowpass", 5000] },
  pluck: { wave: "triangle", level: 0.14, attack: 0.005, decay: 0.25, filter: ["lowpass", 2200] },
  bass: { wave: "sawtooth", level: 0.25, attack: 0.008, decay: 0.6, filter: ["lowpass", 420] },
  kick: { wave: "sine", level: 0.5, attack: 0.003, decay: 0.06, filter: ["lowpass", 600], ring: 0.16 },
  snare: { wave: "noise", level: 0.3, attack: 0.002, decay: 0.045, filter: ["bandpass", 1900], ring: 0.12 },
  hat: { wave: "noise", level: 0.08, attack: 0.002, decay: 0.018, filter: ["highpass", 7000], ring: 0.04 },
};

/** Notes are booked this many seconds early, so that a slow frame does not make the tune stumble. */
const LOOKAHEAD = 0.3;
const RELEASE = 0.03;
/** Keeps the music about 6 dB under the sound effects. */
const MIX = 0.33;

export class Jukebox {
  readonly #stepSeconds: number;
  readonly #notesByStep: { instrument: Instrument; note: Note }[][];
  #band: Band | undefined;
  #step = 0;
  #nextTime = 0;

  constructor(tune: Tune) {
    this.#stepSeconds = 15 / tune.beatsPerMinute;
    this.#notesByStep = Array.from({ length: tune.steps }, () => []);
    for (const { instrument, notes } of tune.voices) {
      for (const note of notes) this.#notesByStep[Math.floor(note[0])]?.push({ instrument, note });
    }
  }

  /** Called in each real frame. A volume of 0 silences it. */
  update(context: BaseAudioContext, volume: number): void {
    if (this.#band?.context !== context) {
      this.#band = new Band(context);
      this.#nextTime = 0;
    }
    this.#band.setVolume(volume);
    if (volume <= 0) return;
    // After a pause the tune carries on from where it was, and does not rush through what it missed.
    if (this.#nextTime < context.currentTime) this.#nextTime = context.currentTime + 0.05;
    // The loop is only the step count wrapping round, so notes ring on across it.
    while (this.#nextTime < context.currentTime + LOOKAHEAD) {
      for (const { instrument, note } of this.#notesByStep[this.#step] ?? []) {
        const start = this.#nextTime + (note[0] % 1) * this.#stepSeconds;
        this.#band.play(instrument, note[2], start, note[1] * this.#stepSeconds);
      }
      this.#step = (this.#step + 1) % this.#notesByStep.length;
      this.#nextTime += this.#stepSeconds;
    }
  }
}

class Band {
  readonly context: BaseAudioContext;
  readonly #output: GainNode;
  readonly #noise: AudioBuffer;
  #volume = 0;

  constructor(context: BaseAudioContext) {
    this.context = context;
    this.#output = new GainNode(context, { gain: 0 });
    this.#output.connect(context.destination);
    this.#noise = whiteNoise(context);
  }

  setVolume(volume: number): void {
    if (volume !== this.#volume) this.#output.gain.setTargetAtTime(volume * MIX, this.context.currentTime, 0.03);
    this.#volume = volume;
  }

  play(instrument: Instrument, pitch: number, start: number, seconds: number): void {
    const { wave, level, attack, decay, filter, ring } = TIMBRES[instrument];
    // A release booked before the end of the attack would be undone by it, and the note cut off with a click.
    const end = start + Math.max(attack * 1.1, ring ?? seconds * 0.9);
    const envelope = new GainNode(this.context, { gain: 0 });
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(level, start + attack);
    envelope.gain.setTargetAtTime(0, start + attack, decay).setTargetAtTime(0, end, RELEASE);

    let source: AudioScheduledSourceNode;
    if (wave === "noise") {
      source = new AudioBufferSourceNode(this.context, { buffer: this.#noise });
    } else {
      const oscillator = new OscillatorNode(this.context, { type: wave, frequency: 440 * 2 ** ((pitch - 69) / 12) });
      if (instrument === "kick") oscillator.frequency.setValueAtTime(150, start).exponentialRampToValueAtTime(45, end);
      source = oscillator;
    }
    const tone = new BiquadFilterNode(this.context, { type: filter[0], frequency: filter[1] });
    source.connect(tone).connect(envelope).connect(this.#output);
    source.addEventListener("ended", () => envelope.disconnect());
    source.start(start);
    source.stop(end + RELEASE * 8);
  }
}

/** Has its own generator, since drawing on Math.random would change the game's course. */
function whiteNoise(context: BaseAudioContext): AudioBuffer {
  const buffer = context.createBuffer(1, Math.ceil(context.sampleRate / 2), context.sampleRate);
  const samples = buffer.getChannelData(0);
  let state = 1;
  for (let index = 0; index < samples.length; index++) {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    samples[index] = state / 2 ** 31;
  }
  return buffer;
}
