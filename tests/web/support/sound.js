// Sound files for a page, and a way to hear what it mixes of them.
/* global until */

/** Mono, at 8 kHz in 16 bits. By default every sample is a quarter of full scale, which `hears()` calls 1. */
export function wav(seconds, levelAt = () => 1) {
    const rate = 8000;
    const levels = Int16Array.from({ length: rate * seconds }, (_, i) => 2 ** 13 * levelAt(i / rate));
    const samples = Buffer.from(levels.buffer);
    const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
    const format = words(16, 0x10001, rate, 2 * rate, 0x100002);
    const parts = ["RIFF", words(36 + samples.length), "WAVEfmt ", format, "data", words(samples.length), samples];
    return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

/**
 * Runs in the page, before the game. It gives the page these:
 * - `hears(left, right = left)` waits until Web Audio's output, and the media elements that bypass it, add up to that;
 * - `hearsTone(hertz)` waits until that is the loudest frequency in Web Audio's output;
 * - `level()` is the left side now, `speakers` the AudioContext, and `bypassing` the set of those elements.
 */
export function listenIn() {
    const bypassing = (window.bypassing = new Set());
    let sides = [];
    window.AudioContext = class extends AudioContext {
        constructor() {
            super();
            const output = new GainNode(this, { channelCount: 2, channelCountMode: "explicit" });
            const splitter = output.connect(new ChannelSplitterNode(this));
            const options = { fftSize: 4096, smoothingTimeConstant: 0 };
            sides = [0, 1].map((side) => splitter.connect(new AnalyserNode(this, options), side));
            output.connect(this.destination);
            Object.defineProperty(this, "destination", { value: output });
            window.speakers = this;
        }
        createMediaElementSource(element) {
            bypassing.delete(element);
            return super.createMediaElementSource(element);
        }
    };
    window.Audio = class extends Audio {
        constructor(src) {
            super(src);
            bypassing.add(this);
        }
    };
    const level = (window.level = (side = 0) => {
        const samples = new Float32Array(4096);
        if (sides[side]?.context.state === "running") sides[side].getFloatTimeDomainData(samples);
        return [...bypassing].reduce((sum, e) => sum + (e.paused || e.muted ? 0 : e.volume), 4 * samples.at(-1));
    });
    const loudest = () => {
        const decibels = new Float32Array(2048);
        sides[0]?.getFloatFrequencyData(decibels);
        return (decibels.indexOf(Math.max(...decibels)) * sides[0]?.context.sampleRate) / 4096;
    };
    window.until = async (holds, complaint = () => `never: ${holds}`) => {
        for (const end = performance.now() + 20_000; !holds(); await new Promise((done) => setTimeout(done, 5)))
            if (performance.now() > end) throw Error(complaint());
    };
    window.hears = (left, right = left) =>
        until(
            () => Math.abs(level(0) - left) < 0.005 && Math.abs(level(1) - right) < 0.005,
            () => `heard ${level(0)} and ${level(1)}; expected ${left} and ${right}`,
        );
    window.hearsTone = (hertz) =>
        until(
            () => Math.abs(loudest() - hertz) < 15,
            () => `heard ${loudest()} Hz; expected ${hertz}`,
        );
}
