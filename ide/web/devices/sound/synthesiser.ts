/** Plays notes, any number of them, with a bounded number of voices and never past full scale. */
import { Voice, type Note } from "./voice";

const mostVoices = 24;

/** Of one voice at its loudest. A chord of four is still almost untouched by the limiter. */
const voiceLevel = 0.2;

/** Notes are set this far ahead, in seconds, so that none loses the start of its attack. */
const lead = 0.015;

/** Bends the sum of all voices smoothly towards full scale, where a plain sum would clip. */
function makeLimiter(context: BaseAudioContext): AudioNode {
  const range = 2 * mostVoices * voiceLevel; // a shaper's input goes from -1 to 1
  const points = 8193;
  const curve = Float32Array.from(
    { length: points },
    (_, index) => 0.95 * Math.tanh(range * ((2 * index) / (points - 1) - 1)),
  );
  const input = new GainNode(context, { gain: voiceLevel / range });
  input.connect(new WaveShaperNode(context, { curve })).connect(context.destination);
  return input;
}

function makeNoise(context: BaseAudioContext): AudioBuffer {
  const buffer = context.createBuffer(1, context.sampleRate, context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1),
    0,
  );
  return buffer;
}

export class Synthesiser {
  /** Oldest first. Those that have been cut stay until they have faded. */
  private voices: Voice[] = [];
  private readonly parts;

  constructor(private readonly context: BaseAudioContext) {
    this.parts = { output: makeLimiter(context), noise: makeNoise(context) };
  }

  play(note: Note): void {
    const at = this.context.currentTime + lead;
    this.voices = this.voices.filter((voice) => voice.endsAt > at);
    if (note.volume === 0 || this.voices.length >= 2 * mostVoices) return;

    // As on a real instrument, a note that is played again ends the last of its pitch.
    const same = this.voices.filter(
      (voice) => voice.note.pitch === note.pitch && voice.note.instrument === note.instrument,
    );
    if (same.some((voice) => voice.startsAt === at)) return;
    for (const voice of [...same, ...this.voices.slice(0, 1 - mostVoices)]) voice.cut(at);
    this.voices.push(new Voice(this.context, note, at, this.parts));
  }

  silence(): void {
    for (const voice of this.voices) voice.cut(this.context.currentTime + lead);
  }
}
