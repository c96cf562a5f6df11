// The synthesiser, rendered offline and measured, and the page's use of it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { load, root } from "../editors/support/project.mjs";
import { browser, openIde, press, seesStatus } from "./support/ide.mjs";

const rate = 44100;
const entryPoints = [join(root, "ide/web/devices/sound/synthesiser.ts")];
const script = load("esbuild").buildSync({ entryPoints, bundle: true, globalName: "sound", write: false })
  .outputFiles[0].text;

const note = (more) => ({ pitch: 69, duration: 500, instrument: 0, volume: 127, ...more });

/** The samples of each piece, which is some `notes` at once, and perhaps a time at which to `silence` them. */
async function render(pieces, seconds) {
  const page = await (await browser.newContext()).newPage();
  await page.addScriptTag({ content: script });
  const rendered = await page.evaluate(
    async ([pieces, length, rate]) => {
      const all = [];
      for (const { notes, silence } of pieces) {
        const context = new OfflineAudioContext(1, length, rate);
        const synthesiser = new globalThis.sound.Synthesiser(context);
        for (const note of notes) synthesiser.play(note);
        if (silence) context.suspend(silence).then(() => (synthesiser.silence(), context.resume()));
        const bytes = new Uint8Array((await context.startRendering()).getChannelData(0).buffer);
        all.push(btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")));
      }
      return all;
    },
    [pieces, seconds * rate, rate],
  );
  return rendered.map((text) => new Float32Array(new Uint8Array(Buffer.from(text, "base64")).buffer));
}

const between = (samples, from, to) => samples.subarray(Math.round(from * rate), Math.round(to * rate));
const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
const steepest = (samples) => peak(samples.subarray(1).map((sample, index) => sample - samples[index]));
const lastsUntil = (samples) => samples.findLastIndex((sample) => Math.abs(sample) > 0.005) / rate;

/** How much of one frequency there is. */
function strength(samples, hertz) {
  let [real, imaginary] = [0, 0];
  samples.forEach((sample, index) => {
    const angle = (2 * Math.PI * hertz * index) / rate;
    real += sample * Math.cos(angle);
    imaginary += sample * Math.sin(angle);
  });
  return Math.hypot(real, imaginary) / samples.length;
}

/** The strongest of MIDI's pitches, to a quarter of a semitone, within two octaves of `near`. */
function pitchOf(samples, near) {
  const pitches = Array.from({ length: 193 }, (_, index) => near - 24 + index / 4);
  const strengths = pitches.map((pitch) => strength(samples, 440 * 2 ** ((pitch - 69) / 12)));
  return pitches[strengths.indexOf(Math.max(...strengths))];
}

test("notes have their pitch, their length and their volume", async () => {
  const pitches = [36, 60, 69, 97];
  const played = await render(
    pitches.map((pitch) => ({ notes: [note({ pitch, instrument: 72 })] })),
    1,
  );
  assert.deepEqual(
    played.map((samples, index) => pitchOf(between(samples, 0.1, 0.5), pitches[index])),
    pitches,
  );

  const organ = (more) => ({ notes: [note({ instrument: 16, ...more })] });
  const [short, long, quiet, none] = await render(
    [organ({ duration: 100 }), organ({ duration: 800 }), organ({ volume: 64 }), organ({ volume: 0 })],
    1,
  );
  assert.ok(lastsUntil(short) > 0.1 && lastsUntil(short) < 0.2, `${lastsUntil(short)}`);
  assert.ok(Math.abs(lastsUntil(long) - lastsUntil(short) - 0.7) < 0.01);
  assert.ok(Math.abs(peak(quiet) / peak(long) - 0.25) < 0.03);
  assert.equal(peak(none), 0);
});

test("each family is in tune, differs from all others, and starts and ends without a click", async () => {
  const families = await render(
    Array.from({ length: 16 }, (_, family) => ({
      notes: [note({ instrument: 8 * family + (family === 14 ? 4 : 0) })],
    })),
    1.6,
  );
  const prints = families.map((samples, family) => {
    assert.ok(peak(samples) > 0.05 && peak(samples) < 0.5, `family ${family} peaks at ${peak(samples)}`);
    if (family < 15) assert.equal(pitchOf(between(samples, 0.1, 0.4), 69), 69, `family ${family}`);
    const sounding = samples.subarray(
      samples.findIndex(Boolean),
      samples.findLastIndex((sample) => Math.abs(sample) > 1e-6),
    );
    assert.ok(peak(sounding.subarray(0, 8)) < 0.02 && peak(sounding.subarray(-200)) < 0.001, `family ${family} clicks`);

    const body = between(samples, 0.1, 0.2);
    const harmonics = [2, 3, 4, 5].map((harmonic) => strength(body, 440 * harmonic) / strength(body, 440));
    return [
      ...harmonics,
      ...[0.02, 0.08, 0.45, 0.6].map((time) => peak(between(samples, time, time + 0.02)) / peak(samples)),
    ];
  });
  prints.forEach((print, one) => {
    prints.slice(0, one).forEach((other, another) => {
      assert.ok(
        peak(print.map((value, index) => value - other[index])) > 0.1,
        `families ${one} and ${another} sound alike`,
      );
    });
  });
});

test("a flood of notes does not clip, and silence comes at once and gently", async () => {
  const flood = Array.from({ length: 5000 }, (_, index) =>
    note({ pitch: index % 128, instrument: (index * 7) % 128, duration: 60_000 }),
  );
  const [loud, cut] = await render(
    [
      { notes: flood, silence: 0.3 },
      { notes: [note({ pitch: 45, instrument: 32 })], silence: 0.2 },
    ],
    0.5,
  );
  assert.ok(peak(loud) > 0.3 && peak(loud) < 1);
  assert.ok(peak(between(loud, 0.34, 0.5)) < 1e-6);
  assert.ok(peak(between(cut, 0.24, 0.5)) < 1e-6);
  assert.ok(steepest(between(cut, 0.2, 0.25)) <= steepest(between(cut, 0.1, 0.2)));
});

test("a program's note sounds until a pause, and the mute is remembered", async () => {
  const hum = "li $a0, 57\nli $a1, 600000\nli $a2, 16\nli $a3, 100\nli $v0, 33\nsyscall\n";
  const page = await openIde({ files: { "main.asm": hum } });
  const listen = () =>
    page.evaluate(() => {
      const { start, stop } = AudioScheduledSourceNode.prototype;
      globalThis.tones = [];
      AudioScheduledSourceNode.prototype.start = function (when) {
        globalThis.tones.push(this);
        start.call(this, when);
      };
      AudioScheduledSourceNode.prototype.stop = function (when) {
        this.secondsLeft = when - this.context.currentTime;
        stop.call(this, when);
      };
    });
  const mute = page.getByRole("button", { name: "Mute" });
  await listen();
  assert.equal(await mute.count(), 0);
  await press(page, "Run");
  await mute.waitFor();
  assert.deepEqual(await page.evaluate("tones.map((tone) => [tone.frequency.value, Math.round(tone.secondsLeft)])"), [
    [220, 600],
  ]);
  await press(page, "Pause");
  await seesStatus(page, "Paused");
  assert.ok(await page.evaluate("tones[0].secondsLeft < 0.1"));

  await mute.click();
  await page.reload();
  await listen();
  await press(page, "Run");
  await page.getByRole("button", { name: "Mute", pressed: true }).waitFor();
  assert.equal(await page.evaluate("tones.length"), 0);
});
