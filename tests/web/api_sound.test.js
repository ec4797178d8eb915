// The engine's own sound in a page, judged by the samples that reach the speakers.
/* global bypassing, hears, hearsTone, level, until */
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { assertQuiet } from "./support/browser.js";
import { usePages } from "./support/limn.js";
import { listenIn, wav } from "./support/sound.js";

const { folder, open } = usePages();

const sine = (time) => Math.sin(2 * Math.PI * 400 * time);
/** An intro, the loop from 0.5 to 1, and a tail that a loop never reaches. */
const parts = (time) => (time < 0.5 ? 1 : time < 1 ? 0.5 : 2);
for (const [length, seconds] of Object.entries({ short: 20, long: 40 }))
    for (const [name, levelAt] of Object.entries({ hum: undefined, tone: sine, parts }))
        fs.writeFileSync(path.join(folder, `${length}-${name}.wav`), wav(seconds, levelAt));

/** Runs a function in a page that has had its gesture, and gives its result. */
async function play(t, game, { way, data } = {}) {
    const page = await open(t, `(${listenIn})()`, { way });
    await page.mouse.click(9, 9);
    const result = await page.game.evaluate(game, data);
    assertQuiet(page);
    return result;
}

for (const data of ["short", "long"])
    describe(`a ${data} file`, () => {
        test("has a pan and a pitch, and its volume is Web Audio's, as iOS needs", async (t) => {
            const game = async (length) => {
                const hum = new Limner.Sound(`${length}-hum.wav`, { volume: 0.5, loop: true, pan: 0.5 });
                hum.play();
                await hears(0.25, 0.5);
                hum.pan = -1;
                await hears(0.5, 0);
                const bypasses = [...bypassing].some((element) => !element.paused);
                hum.stop();

                const tone = new Limner.Sound(`${length}-tone.wav`, { loop: true });
                tone.play({ pitch: 1.5 });
                await hearsTone(600);
                tone.pitch = 0.5;
                await hearsTone(200);
                return bypasses;
            };
            assert.equal(await play(t, game, { data }), false);
        });

        test("plays its intro once, and loops between its points until it loops no more", async (t) => {
            const game = async (length) => {
                const sound = new Limner.Sound(`${length}-parts.wav`, { loop: true, loopStart: 0.5, loopEnd: 1 });
                const heard = new Set();
                const listenFor = async (seconds) => {
                    const end = window.speakers.currentTime + seconds;
                    await until(() => (heard.add(level().toFixed(1)), window.speakers.currentTime > end));
                };
                sound.play();
                await hears(0.5);
                await listenFor(0.7);
                sound.pause();
                await hears(0);
                sound.play();
                await hears(0.5);
                await listenFor(0.6);
                sound.loop = false;
                await hears(2);
                return heard.has("2.0");
            };
            assert.equal(await play(t, game, { data }), false);
        });
    });

for (const way of ["http", "file"])
    describe(`from ${way}`, () => {
        test("fades pass through the levels between, and a cross-fade overlaps two streams", async (t) => {
            const game = async () => {
                const sounds = new Limner.SoundManager();
                sounds.musicVolume = 1;
                const first = sounds.load("music_a", "long-hum.wav", { volume: 0.2 });
                const second = sounds.load("music_b", "long-hum.wav");
                const between = (low, high) => until(() => level() > low && level() < high);
                sounds.playMusic("music_a");
                await hears(0.2);
                sounds.crossFade("music_b", 60_000);
                await between(0.205, 0.5); // more than either gives alone so soon
                const overlapped = first.isPlaying && second.isPlaying;
                sounds.playMusic("music_b");
                await hears(1);
                second.fadeTo(0.5, 100);
                await hears(0.5);
                second.fadeTo(0, 30_000);
                await between(0.1, 0.495);
                sounds.fadeOutMusic(100);
                await until(() => !second.isPlaying);
                await hears(0);
                return [overlapped, first.isPlaying];
            };
            assert.deepEqual(await play(t, game, { way }), [true, false]);
        });

        test("sound pauses while the tab is hidden", async (t) => {
            const game = async () => {
                const hide = (value) => {
                    Object.defineProperty(document, "hidden", { value, configurable: true });
                    document.dispatchEvent(new Event("visibilitychange"));
                };
                const options = { volume: 0.5, loop: true, autoplay: true };
                const loops = ["short", "long"].map((length) => new Limner.Sound(`${length}-hum.wav`, options));
                await hears(1);
                hide(true);
                await hears(0);
                const states = loops.map((sound) => sound.isPlaying);
                hide(false);
                await hears(1);
                return states;
            };
            assert.deepEqual(await play(t, game, { way }), [true, true]);
        });

        test("a Synth needs no file", async (t) => {
            const game = async () => {
                const sounds = new Limner.SoundManager();
                const options = { loop: true, group: "beeps" };
                const { loaded } = sounds.load("beep", { wave: "square", frequency: 880, sustain: 1 }, options);
                sounds.play("beep", { fadeIn: 50 });
                await hearsTone(880);
                sounds.setGroupVolume("beeps", 0);
                await hears(0);
                const coin = new Limner.Sound(Object.assign(Limner.Synth.coin(), { ms: 5000 }));
                coin.play();
                await hearsTone(1319);
                return loaded;
            };
            assert.equal(await play(t, game, { way }), true);
        });
    });
