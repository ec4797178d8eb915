import { describe } from "../api/checks";
import { guarded } from "../api/errors";
import * as engine from "../api/generated/bindings";
import { openingOf, soundElement } from "../host/audio";
import { attempt, refuse } from "./lenient";
/** The engine's object behind each Sound. */
const engineSounds = new WeakMap();
const own = (sound) => engineSounds.get(sound);
/** While a manager makes a Sound, how it opens the file. */
let openManaged;
/** A sound file, which starts to load at once. One that fails is reported, and plays nothing. */
export class Sound {
    src;
    /** As the game wrote them. */
    #volume = 1;
    #loop = false;
    constructor(src, options) {
        this.src = src;
        const open = openManaged ?? ((given) => new engine.Sound(src, given));
        openManaged = undefined;
        const { volume = 1, loop = false, autoplay } = options ?? {};
        const opened = typeof src === "string"
            ? open({ volume: attempt("a volume", [volume ?? 1], Number), loop, autoplay })
            : refuse("new Sound()", src, "a file's path");
        engineSounds.set(this, opened ?? new engine.Sound());
        [this.#volume, this.#loop] = [volume ?? 1, loop ?? false];
    }
    get volume() {
        return this.#volume;
    }
    set volume(volume) {
        attempt("a volume", [(this.#volume = volume)], (to) => own(this).setVolume(to));
    }
    get loop() {
        return this.#loop;
    }
    set loop(loop) {
        own(this).setLoop((this.#loop = loop));
    }
    get loaded() {
        return own(this).loaded;
    }
    /** Once a game has asked for it, the file plays through this element. */
    get audio() {
        return soundElement(this.src);
    }
    /** Starts it once more, over any earlier playing, or resumes it. A `volume` stands in for its own. */
    play(volume) {
        own(this).play(volume == null ? null : attempt("a volume", [volume], Number));
        return this;
    }
    pause() {
        own(this).pause();
        return this;
    }
    /** The next play() starts from the beginning. */
    stop() {
        own(this).stop();
        return this;
    }
    /** Unlike the field, it stores the volume as it is heard: within 0 to 1. */
    setVolume(volume) {
        this.volume = volume;
        this.#volume = own(this).volume;
        return this;
    }
    setLoop(loop) {
        this.loop = loop;
        return this;
    }
    isPlaying() {
        return own(this).isPlaying;
    }
}
const levels = { masterVolume: "setMasterVolume", musicVolume: "setMusicVolume", sfxVolume: "setSFXVolume" };
/** A game's sounds by name, under shared volumes. A name that begins with "music_" takes the music volume. */
export class SoundManager {
    sounds = {};
    /** What playMusic() last started. */
    currentMusic = null;
    #own = new engine.SoundManager();
    /** The Sound that the engine's manager has under each name. */
    #managed = new Map();
    #written = new Map();
    #open(name, src, options) {
        const old = this.#managed.get(name);
        if (old)
            engineSounds.set(old, new engine.Sound());
        return this.#own.load(name, src, options);
    }
    /** Also takes charge of it, since a game may have put it among the `sounds` itself. */
    #find(name) {
        const [sound, key] = [this.sounds[name], String(name)];
        if (!(sound instanceof Sound))
            return void engine.report(`there is no sound named ${describe(name)}; load it first`);
        if (this.#managed.get(key) !== sound && typeof sound.src === "string") {
            const { volume, loop } = own(sound);
            engineSounds.set(sound, this.#open(key, sound.src, { volume, loop }));
            this.#managed.set(key, sound);
        }
        return sound;
    }
    /** Replaces any sound of that name. */
    load(name, src, options) {
        if (this.sounds[name] === this.currentMusic)
            this.currentMusic = null;
        openManaged = (given) => this.#open(String(name), src, given);
        const sound = (this.sounds[name] = new Sound(src, options));
        this.#managed.set(String(name), sound);
        return sound;
    }
    /** Calls `done` once each file has loaded or failed. */
    preload(files, done) {
        if (!Array.isArray(files))
            files = refuse("soundManager.preload()", files, "an array") ?? [];
        const openings = files.map((file) => (this.load(file?.name, file?.src, file?.options), openingOf(file?.src)));
        Promise.allSettled(openings).then(() => guarded(() => done?.()));
    }
    play(name, volume) {
        this.#find(name)?.play(volume);
    }
    stop(name) {
        this.#find(name)?.stop();
    }
    /** Stops the current music, and plays this from its beginning at the music volume, whatever its name. */
    playMusic(name, loop = true) {
        const sound = this.#find(name);
        if (!sound)
            return;
        this.stopMusic();
        this.currentMusic = sound.setLoop(loop);
        if (typeof sound.src === "string")
            this.#own.playMusic(String(name), loop);
    }
    stopMusic() {
        this.currentMusic?.stop();
        this.currentMusic = null;
    }
    /** Muted sounds play on in silence. */
    get muted() {
        return this.#own.muted;
    }
    set muted(muted) {
        this.#own[muted ? "mute" : "unmute"]();
    }
    /** The opposite of `muted`. */
    get enabled() {
        return !this.muted;
    }
    set enabled(enabled) {
        this.muted = !enabled;
    }
    mute() {
        this.muted = true;
    }
    unmute() {
        this.muted = false;
    }
    static {
        for (const [level, setter] of Object.entries(levels)) {
            Object.defineProperty(SoundManager.prototype, level, {
                configurable: true,
                get() {
                    return this.#written.get(level) ?? this.#own[level];
                },
                set(volume) {
                    this.#written.set(level, volume);
                    attempt("a volume", [volume], (to) => this.#own[setter](to));
                },
            });
            SoundManager.prototype[setter] = function (volume) {
                this[level] = volume;
                this.#written.delete(level);
            };
        }
    }
}
const manager = () => window.soundManager;
/** These go to `window.soundManager`, and do nothing without one. */
export const moveSound = {
    play: (name, volume) => manager()?.play(name, volume),
    playMusic: (name, loop) => manager()?.playMusic(name, loop),
    stopMusic: () => manager()?.stopMusic(),
    setMasterVolume: (volume) => manager()?.setMasterVolume(volume),
    setMusicVolume: (volume) => manager()?.setMusicVolume(volume),
    setSFXVolume: (volume) => manager()?.setSFXVolume(volume),
    mute: () => manager()?.mute(),
    unmute: () => manager()?.unmute(),
};
