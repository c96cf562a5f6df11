/** One sounding note: tones and noise, through a filter and an envelope. */
import { timbreOf, type Timbre } from "./timbres";

/** As the engine gives it: MIDI's numbers from 0 to 127, and milliseconds. */
export interface Note {
  pitch: number;
  duration: number;
  instrument: number;
  volume: number;
}

/** A change of level that is quicker than this, in seconds, is heard as a click. */
const fade = 0.012;

const vibratoHz = 5.5;
const overtoneLevel = 0.45;
const chorusLevel = 0.35; // an equal second tone would cancel the first at each beat

function hertzOf(pitch: number): number {
  return 440 * 2 ** ((pitch - 69) / 12);
}

export class Voice {
  /** In the context's time. */
  endsAt: number;

  private readonly sources: AudioScheduledSourceNode[] = [];
  private readonly filter: BiquadFilterNode;
  private readonly envelope: GainNode;

  /** It is apart from the envelope, since Firefox cannot cut a ramp short where it stands. */
  private readonly damper: GainNode;

  constructor(
    private readonly context: BaseAudioContext,
    readonly note: Note,
    readonly startsAt: number,
    { output, noise }: { output: AudioNode; noise: AudioBuffer },
  ) {
    const timbre = timbreOf(note.instrument);
    const hertz = hertzOf(note.pitch);
    this.filter = this.makeFilter(timbre, hertz);
    this.envelope = new GainNode(context, { gain: 0 });
    this.damper = new GainNode(context);
    this.filter.connect(this.envelope).connect(this.damper).connect(output);

    this.addTones(timbre, hertz);
    if (timbre.noise) this.add(new AudioBufferSourceNode(context, { buffer: noise, loop: true }), 2 * timbre.noise);
    this.endsAt = this.shape(timbre);
    for (const source of this.sources) {
      source.start(startsAt);
      source.stop(this.endsAt);
    }
    this.sources[0]?.addEventListener("ended", () => this.damper.disconnect());
  }

  /** Fades it out at once. */
  cut(at: number): void {
    if (this.endsAt <= at + fade) return;
    this.endsAt = at + fade;
    this.damper.gain.setValueAtTime(1, at).linearRampToValueAtTime(0, this.endsAt);
    for (const source of this.sources) source.stop(this.endsAt);
  }

  private audible(hertz: number): number {
    return Math.min(hertz, 0.45 * this.context.sampleRate);
  }

  private makeFilter({ brightness: [first, last], sustain, attack, decay }: Timbre, hertz: number): BiquadFilterNode {
    const filter = new BiquadFilterNode(this.context, { type: "lowpass", Q: 0 });

    // A low note needs more of its harmonics to be heard on a laptop.
    const cutOff = (harmonics: number) => this.audible(harmonics * Math.max(hertz, 200));
    filter.frequency.setValueAtTime(cutOff(first), this.startsAt);
    filter.frequency.setTargetAtTime(cutOff(last), this.startsAt, sustain > 0.5 ? attack : decay / 2);
    return filter;
  }

  private add(source: AudioScheduledSourceNode, level: number, to: AudioNode | AudioParam = this.filter): GainNode {
    const gain = new GainNode(this.context, { gain: level });
    source.connect(gain).connect(to as AudioNode);
    this.sources.push(source);
    return gain;
  }

  private addTones({ harmonics, chorus, vibrato, overtone, drop, decay, noise = 0 }: Timbre, hertz: number): void {
    const { context, startsAt } = this;
    const periodicWave = new PeriodicWave(context, { imag: [0, ...harmonics] });
    const players = [{ detune: 0, level: 1 - noise }];
    if (chorus) players.push({ detune: chorus, level: chorusLevel });
    for (const { detune, level } of players) {
      const tone = new OscillatorNode(context, { periodicWave, detune, frequency: this.audible(hertz) });
      this.add(tone, level);
      if (vibrato) this.add(new OscillatorNode(context, { frequency: vibratoHz }), vibrato, tone.detune);
      if (drop)
        tone.frequency
          .setValueAtTime(this.audible(hertz * drop), startsAt)
          .setTargetAtTime(this.audible(hertz), startsAt, 0.02);
    }
    if (overtone && this.audible(hertz * overtone) === hertz * overtone) {
      const { gain } = this.add(new OscillatorNode(context, { frequency: hertz * overtone }), overtoneLevel);
      gain.setTargetAtTime(0, startsAt, decay / 2);
    }
  }

  /** Sets the envelope, and gives the time at which it is over. Even the shortest note of a slow instrument is heard. */
  private shape({ attack, decay, sustain, release }: Timbre): number {
    const { gain } = this.envelope;
    const length = Math.max(this.note.duration / 1000, fade);
    const rise = Math.min(attack, length / 2);
    const peak = (this.note.volume / 127) ** 2; // General MIDI's own curve
    const lifted = this.startsAt + length;
    gain.setValueAtTime(0, this.startsAt).linearRampToValueAtTime(peak, this.startsAt + rise);
    gain.setTargetAtTime(peak * sustain, this.startsAt + rise, decay);
    gain.setTargetAtTime(0, lifted, release / 4);
    return lifted + 2 * release;
  }
}
