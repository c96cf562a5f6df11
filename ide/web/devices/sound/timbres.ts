/** What each of General MIDI's instruments sounds like. They come in sixteen families of eight. */

/** Times are in seconds. */
export interface Timbre {
  /** The strength of each harmonic, from the first. */
  harmonics: number[];

  attack: number;

  /** The level falls towards `sustain`, by two thirds in each `decay`. */
  decay: number;
  sustain: number;
  release: number;

  /** The cut-off of the filter, in harmonics: at the start, and once the note has settled. */
  brightness: [number, number];

  /** An overtone that dies away, at this multiple of the pitch. It makes a bar or a bell. */
  overtone?: number;

  /** A second tone, this many cents away, as when several play together. */
  chorus?: number;

  /** In cents. */
  vibrato?: number;

  /** The share of breath or rattle, up to 1 for nothing else. */
  noise?: number;

  /** The pitch starts at this multiple and drops to the note, as a drum's does. */
  drop?: number;
}

const series = (strength: (harmonic: number) => number) =>
  Array.from({ length: 24 }, (_, index) => strength(index + 1));
const saw = series((n) => 1 / n);
const square = series((n) => (n % 2) / n);
const sine = [1];

const struck = { attack: 0.004, sustain: 0, release: 0.09 };
const held = { attack: 0.03, decay: 0.2, sustain: 0.7, release: 0.07 };

const piano: Timbre = {
  ...struck,
  harmonics: series((n) => Math.abs(Math.sin(n * 0.42)) / n ** 1.9),
  decay: 0.7,
  brightness: [12, 3],
};
const mallets: Timbre = { ...struck, harmonics: sine, decay: 0.35, release: 0.25, brightness: [12, 8], overtone: 4 };
const organ: Timbre = {
  ...held,
  harmonics: [1, 0.8, 0.6, 0.5, 0, 0.3, 0, 0.3],
  attack: 0.01,
  sustain: 0.85,
  brightness: [12, 12],
};
const guitar: Timbre = {
  ...struck,
  harmonics: series((n) => Math.abs(Math.sin(n * 0.63)) / n ** 1.2),
  decay: 0.45,
  brightness: [16, 2],
};
const bass: Timbre = {
  ...struck,
  harmonics: [1, 0.5, 0.2, 0.1, 0.05],
  decay: 0.4,
  sustain: 0.25,
  brightness: [5, 1.5],
};
const strings: Timbre = {
  ...held,
  harmonics: saw,
  attack: 0.08,
  sustain: 0.9,
  release: 0.12,
  brightness: [5, 7],
  vibrato: 12,
};
const ensemble: Timbre = { ...strings, attack: 0.14, release: 0.25, brightness: [3, 5], vibrato: 5, chorus: 9 };
const brass: Timbre = {
  ...held,
  harmonics: series((n) => 1 / n ** 0.75),
  attack: 0.045,
  sustain: 0.85,
  brightness: [1.5, 8],
};
const reed: Timbre = { ...held, harmonics: series((n) => (n % 2 ? 1 : 0.25) / n), brightness: [6, 7], vibrato: 5 };
const pipe: Timbre = { ...held, harmonics: [1, 0.2, 0.07], attack: 0.06, brightness: [4, 4], vibrato: 9, noise: 0.1 };
const lead: Timbre = { ...held, harmonics: square, attack: 0.005, release: 0.03, brightness: [24, 24] };
const pad: Timbre = {
  ...held,
  harmonics: saw,
  attack: 0.3,
  decay: 0.6,
  sustain: 0.9,
  release: 0.5,
  brightness: [1.5, 3],
  chorus: 12,
};
const shimmer: Timbre = {
  ...pad,
  harmonics: square,
  attack: 0.02,
  sustain: 0.4,
  brightness: [10, 2],
  overtone: 3.01,
  vibrato: 15,
};
const twang: Timbre = { ...struck, harmonics: series((n) => 1 / n ** 0.6), decay: 0.25, brightness: [20, 5] };
const drum: Timbre = { ...struck, harmonics: [1, 0.15], decay: 0.13, brightness: [6, 2], drop: 1.6, noise: 0.2 };
const rush: Timbre = { ...held, harmonics: sine, attack: 0.08, release: 0.2, brightness: [8, 5], noise: 1 };

const families = [
  piano,
  mallets,
  organ,
  guitar,
  bass,
  strings,
  ensemble,
  brass,
  reed,
  pipe,
  lead,
  pad,
  shimmer,
  twang,
  drum,
  rush,
];

const bell: Timbre = { ...mallets, decay: 0.8, overtone: 2.76 };
const pizzicato: Timbre = { ...guitar, decay: 0.14, brightness: [6, 2] };
const overdrive: Timbre = {
  ...lead,
  harmonics: series((n) => 1 / n ** 0.7),
  decay: 0.8,
  sustain: 0.5,
  brightness: [12, 7],
  chorus: 6,
};

/** Those that are unlike the rest of their family, by their numbers from 0. */
const exceptions: Record<number, Timbre> = {
  6: twang, // harpsichord
  14: bell, // tubular bells
  29: overdrive,
  30: overdrive,
  45: pizzicato,
  46: { ...guitar, brightness: [5, 2] }, // harp
  47: { ...drum, decay: 0.45, drop: 1.1 }, // timpani
  81: { ...lead, harmonics: saw },
  108: mallets, // kalimba
  109: reed, // bagpipe
  110: strings, // fiddle
  111: reed, // shanai
  112: bell,
  113: { ...bell, decay: 0.2 }, // agogo
  114: { ...mallets, overtone: 2.02 }, // steel drums
  115: { ...mallets, decay: 0.04, release: 0.04, overtone: 2.6 }, // woodblock
  119: { ...rush, attack: 0.8, brightness: [24, 24] }, // reverse cymbal
  123: { ...pipe, noise: 0, drop: 1.5, vibrato: 150 }, // bird
  124: { ...lead, vibrato: 200 }, // telephone
  127: { ...rush, ...struck, decay: 0.14, brightness: [24, 3] }, // gunshot
};

export function timbreOf(instrument: number): Timbre {
  return exceptions[instrument] ?? families[Math.floor(instrument / 8)] ?? piano;
}
