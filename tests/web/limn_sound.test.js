// Sound in limner.js. The files hold one constant sample, so what reaches the speakers is the sum of the gains.
/* global soundManager, hears, until, speakers, gc */
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { assertQuiet } from "./support/browser.js";
import { usePages, ways } from "./support/limn.js";
import { listenIn, wav } from "./support/sound.js";

const { folder, open } = usePages(["--js-flags=--expose-gc"]);

const writeWav = (name, seconds) => fs.writeFileSync(path.join(folder, name), wav(seconds));
writeWav("blip.wav", 0.25);
writeWav("hum.wav", 29);
writeWav("long.wav", 60);
fs.writeFileSync(path.join(folder, "damaged.wav"), "RIFF and no more");

/** Runs a function in a page that has had its gesture. Gives the page, with the function's `result`. */
async function play(t, game, way) {
    const page = await open(t, `(${listenIn})()`, { way });
    await page.mouse.click(9, 9);
    page.result = await page.game.evaluate(game);
    return page;
}

for (const way of ways)
    describe(`from ${way}`, () => {
        test("a repeated sound overlaps itself, and pauses, resumes and stops as one", async (t) => {
            const game = async () => {
                const sound = new Sound("hum.wav", { volume: 0.5 });
                const states = [sound.loaded, sound.isPlaying()];
                await until(() => sound.loaded);
                sound.play();
                await hears(0.5);
                sound.play(0.25);
                await hears(0.75);
                states.push(sound.isPlaying());
                sound.pause();
                await hears(0);
                states.push(sound.isPlaying());
                sound.play(0.4);
                await hears(0.8);
                sound.volume = 0.1;
                await hears(0.2);
                sound.stop();
                await hears(0);
                return [...states, sound.isPlaying()];
            };
            const page = await play(t, game, way);
            assert.deepEqual(page.result, [false, false, true, false, false]);
            assertQuiet(page);
        });

        test("music asked for before it loads starts, and every volume applies at once", async (t) => {
            const game = async () => {
                window.soundManager = new SoundManager();
                soundManager.load("music_theme", "long.wav", { volume: 0.5 });
                soundManager.load("hum", "hum.wav", { loop: true });
                move.sound.playMusic("music_theme");
                await hears(0.5 * 0.7);
                move.sound.play("hum");
                await hears(0.5 * 0.7 + 0.8);
                soundManager.masterVolume = 0.5;
                await hears(0.5 * (0.5 * 0.7 + 0.8));
                move.sound.setMasterVolume(1);
                move.sound.setMusicVolume(0.2);
                move.sound.setSFXVolume(0.3);
                await hears(0.5 * 0.2 + 0.3);
                move.sound.mute();
                await hears(0);
                move.sound.unmute();
                await hears(0.5 * 0.2 + 0.3);
                const wasCurrent = soundManager.currentMusic === soundManager.sounds.music_theme;
                move.sound.stopMusic();
                await hears(0.3);
                soundManager.stop("hum");
                await hears(0);
                return [wasCurrent, soundManager.currentMusic];
            };
            const page = await play(t, game, way);
            assert.deepEqual(page.result, [true, null]);
            assertQuiet(page);
        });

        test("preload ends once each file has loaded or been reported", async (t) => {
            const game = async () => {
                const manager = new SoundManager();
                const files = ["blip", "none", "damaged"].map((name) => ({ name, src: `${name}.wav` }));
                await new Promise((done) => manager.preload(files, done));
                for (const name of ["none", "none", "damaged"]) manager.play(name);
                return Object.values(manager.sounds).map((sound) => [sound.loaded, sound.isPlaying()].join());
            };
            const page = await play(t, game, way);
            assert.deepEqual(page.result, ["true,false", "false,false", "false,false"]);
            const named = page.messages.map((text) => /^limner: cannot load the sound "(.+)": \w/.exec(text)?.[1]);
            assert.deepEqual([...page.crashes, ...named.sort()], ["damaged.wav", "none.wav"]);
        });

        test("a loop outlasts its file, and ends once it loops no more", async (t) => {
            const game = async () => {
                const sound = new Sound("blip.wav", { loop: true, autoplay: true });
                await hears(1);
                await new Promise((done) => setTimeout(done, 600));
                const outlasted = sound.isPlaying();
                sound.setLoop(false);
                await until(() => !sound.isPlaying());
                await hears(0);
                return outlasted;
            };
            assert.equal((await play(t, game, way)).result, true);
        });
    });

test("music waits for the first gesture, an effect is dropped, and a key ends a later suspension", async (t) => {
    async function game() {
        const manager = new SoundManager();
        const music = manager.load("music_theme", "hum.wav");
        const effect = manager.load("hum", "hum.wav");
        manager.playMusic("music_theme");
        manager.play("hum");
        await until(() => music.loaded && !effect.isPlaying());
        console.log(`at first ${speakers.state}`);
        await hears(0.7);
        await until(() => !navigator.userActivation.isActive);
        await speakers.suspend();
        console.log(`later ${speakers.state}`);
        await hears(0.7);
        console.log(`at last ${speakers.state}`);
    }
    // Playwright's evaluate() counts as a gesture, so this is a second page, which is only listened to.
    const first = await open(t, `(${listenIn})(); if (location.search) (${game})()`);
    const page = await first.context().newPage();
    const nextLog = async (cause) => {
        const isLog = (message) => message.type() === "log";
        return (await Promise.all([page.waitForEvent("console", isLog), cause()]))[0].text();
    };
    assert.equal(await nextLog(() => page.goto(`${first.url()}?play`)), "at first suspended");
    assert.equal(await nextLog(() => page.mouse.click(9, 9)), "later suspended");
    assert.equal(await nextLog(() => page.keyboard.press("a")), "at last running");
});

test("playMusic replaces the music, at the music volume whatever the name; so does loading its name", async (t) => {
    const page = await play(t, async () => {
        const manager = new SoundManager();
        manager.load("one", "hum.wav");
        manager.sounds.two = new Sound("hum.wav", { volume: 0.5 });
        manager.playMusic("one");
        await hears(0.7);
        manager.playMusic("two", false);
        await hears(0.35);
        const loops = [manager.sounds.one.loop, manager.currentMusic.loop];
        manager.load("two", "hum.wav", { autoplay: true });
        await hears(0.8);
        return [...loops, manager.currentMusic];
    });
    assert.deepEqual(page.result, [true, false, null]);
    assertQuiet(page);
});

test("a field reads back as written, a setter clamps, and both are heard clamped", async (t) => {
    const page = await play(t, async () => {
        const manager = new SoundManager();
        const seen = [manager.masterVolume, manager.musicVolume, manager.sfxVolume];
        const sound = manager.load("hum", "hum.wav", { autoplay: true });
        manager.masterVolume = 3;
        manager.sfxVolume = "0.5";
        await hears(0.5);
        seen.push(manager.masterVolume, manager.sfxVolume);
        manager.setMasterVolume(3);
        sound.setVolume(-1);
        await hears(0);
        return [...seen, manager.masterVolume, sound.volume];
    });
    assert.deepEqual(page.result, [1, 0.7, 0.8, 3, "0.5", 1, 0]);
    assertQuiet(page);
});

test("each wrong argument is reported once, and the sound plays on", async (t) => {
    const page = await play(t, async () => {
        move.sound.play("with no manager");
        const manager = new SoundManager();
        const sound = manager.load("hum", "hum.wav", { autoplay: true });
        for (let i = 0; i < 2; ++i) {
            manager.play("jmup");
            manager.playMusic("constructor");
            manager.setMasterVolume("loud");
            sound.setVolume(Symbol("quiet"));
            new Sound(7, { autoplay: true }).play();
            manager.preload("hum.wav");
        }
        await new Promise((done) => manager.preload([null], done));
        await hears(0.8);
    });
    assert.deepEqual(page.crashes, []);
    assert.deepEqual(page.messages, [
        'limner: there is no sound named "jmup"; load it first',
        'limner: there is no sound named "constructor"; load it first',
        'limner: a volume was given "loud"; expected a number',
        "limner: a volume was given Symbol(quiet); expected a number",
        "limner: new Sound() was given 7; expected a file's path",
        'limner: soundManager.preload() was given "hum.wav"; expected an array',
        "limner: new Sound() was given undefined; expected a file's path",
    ]);
});

test("rapid fire takes no voice from the music", async (t) => {
    const page = await play(t, async () => {
        const manager = new SoundManager();
        const files = ["music_theme", "shot"].map((name) => ({ name, src: "hum.wav" }));
        await new Promise((done) => manager.preload(files, done));
        manager.playMusic("music_theme");
        await hears(0.7);
        for (let i = 0; i < 500; ++i) manager.play("shot", 0.05);
        await hears(0.7 + 31 * 0.05 * 0.8);
        return manager.currentMusic.isPlaying();
    });
    assert.equal(page.result, true);
    assertQuiet(page);
});

test("dropped sounds and managers are freed, and a dropped loop plays on", async (t) => {
    const page = await play(t, async () => {
        const dropMany = async (rounds) => {
            for (let round = 0; round < rounds; ++round) {
                let left = 2000;
                const dropped = new FinalizationRegistry(() => --left);
                for (let i = 0; i < 2000; ++i) dropped.register(new SoundManager().load("a", "blip.wav"));
                await until(() => (gc(), dropped && left === 0));
            }
            return Limner.memory().bytes;
        };
        new Sound("hum.wav", { loop: true, autoplay: true });
        const sizes = [await dropMany(3), await dropMany(15)];
        await hears(1);
        return sizes;
    });
    assert.equal(page.result[1], page.result[0]);
    assertQuiet(page);
});
