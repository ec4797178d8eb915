import { describe } from "../api/checks";
import { guarded } from "../api/errors";
import * as engine from "../api/generated/bindings";
import { addressOfFile, aliases } from "../browser/pictures";
import { openingOf, soundElement } from "../host/audio";
import { attempt, refuse } from "./lenient";

export type SoundOptions = Pick<engine.SoundOptions, "volume" | "loop" | "autoplay">;

export interface SoundFile {
    name: string;
    src: string;
    options?: SoundOptions;
}

/** The engine's object behind each Sound. */
const engineSounds = new WeakMap<Sound, engine.Sound>();
const own = (sound: Sound): engine.Sound => engineSounds.get(sound) as engine.Sound;
/** While a manager makes a Sound, how it opens the file. */
let openManaged: ((options: SoundOptions) => engine.Sound) | undefined;

/** A sound file, which starts to load at once. One that fails is reported, and plays nothing. */
export class Sound {
    readonly src: string;
    /** As the game wrote them. */
    #volume = 1;
    #loop = false;

    constructor(src: string, options?: SoundOptions) {
        this.src = src;
        const open = openManaged ?? ((given) => new engine.Sound(src, given));
        openManaged = undefined;
        const { volume = 1, loop = false, autoplay } = options ?? {};
        if (typeof src === "string" && addressOfFile(src) !== src) aliases.set(src, src); // Limn's is an address
        const opened =
            typeof src === "string"
                ? open({ volume: attempt("a volume", [volume ?? 1], Number), loop, autoplay })
                : refuse("new Sound()", src, "a file's path");
        engineSounds.set(this, opened ?? new engine.Sound());
        [this.#volume, this.#loop] = [volume ?? 1, loop ?? false];
    }

    get volume(): number {
        return this.#volume;
    }
    set volume(volume: number) {
        attempt("a volume", [(this.#volume = volume)], (to) => own(this).setVolume(to));
    }

    get loop(): boolean {
        return this.#loop;
    }
    set loop(loop: boolean) {
        own(this).setLoop((this.#loop = loop));
    }

    get loaded(): boolean {
        return own(this).loaded;
    }

    /** Once a game has asked for it, the file plays through this element. */
    get audio(): HTMLAudioElement | undefined {
        return soundElement(this.src);
    }

    /** Starts it once more, over any earlier playing, or resumes it. A `volume` stands in for its own. */
    play(volume?: number | null): this {
        own(this).play({ volume: volume == null ? null : attempt("a volume", [volume], Number) });
        return this;
    }

    pause(): this {
        own(this).pause();
        return this;
    }

    /** The next play() starts from the beginning. */
    stop(): this {
        own(this).stop();
        return this;
    }

    /** Unlike the field, it stores the volume as it is heard: within 0 to 1. */
    setVolume(volume: number): this {
        this.volume = volume;
        this.#volume = own(this).volume;
        return this;
    }

    setLoop(loop: boolean): this {
        this.loop = loop;
        return this;
    }

    isPlaying(): boolean {
        return own(this).isPlaying;
    }
}

const levels = { masterVolume: "setMasterVolume", musicVolume: "setMusicVolume", sfxVolume: "setSFXVolume" } as const;

/** A game's sounds by name, under shared volumes. A name that begins with "music_" takes the music volume. */
export class SoundManager {
    sounds: Record<string, Sound> = {};
    /** What playMusic() last started. */
    currentMusic: Sound | null = null;
    declare masterVolume: number;
    declare musicVolume: number;
    declare sfxVolume: number;
    /** Unlike its field, each setter stores the volume as it is heard: within 0 to 1. */
    declare setMasterVolume: (volume: number) => void;
    declare setMusicVolume: (volume: number) => void;
    declare setSFXVolume: (volume: number) => void;

    readonly #own = new engine.SoundManager();
    /** The Sound that the engine's manager has under each name. */
    readonly #managed = new Map<string, Sound>();
    readonly #written = new Map<string, number>();

    #open(name: string, src: string, options: SoundOptions): engine.Sound {
        const old = this.#managed.get(name);
        if (old) engineSounds.set(old, new engine.Sound());
        return this.#own.load(name, src, options);
    }

    /** Also takes charge of it, since a game may have put it among the `sounds` itself. */
    #find(name: string): Sound | undefined {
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
    load(name: string, src: string, options?: SoundOptions): Sound {
        if (this.sounds[name] === this.currentMusic) this.currentMusic = null;
        openManaged = (given) => this.#open(String(name), src, given);
        const sound = (this.sounds[name] = new Sound(src, options));
        this.#managed.set(String(name), sound);
        return sound;
    }

    /** Calls `done` once each file has loaded or failed. */
    preload(files: readonly SoundFile[], done?: () => void): void {
        if (!Array.isArray(files)) files = refuse("soundManager.preload()", files, "an array") ?? [];
        const openings = files.map((file) => (this.load(file?.name, file?.src, file?.options), openingOf(file?.src)));
        Promise.allSettled(openings).then(() => guarded(() => done?.()));
    }

    play(name: string, volume?: number | null): void {
        this.#find(name)?.play(volume);
    }

    stop(name: string): void {
        this.#find(name)?.stop();
    }

    /** Stops the current music, and plays this from its beginning at the music volume, whatever its name. */
    playMusic(name: string, loop = true): void {
        const sound = this.#find(name);
        if (!sound) return;
        this.stopMusic();
        this.currentMusic = sound.setLoop(loop);
        if (typeof sound.src === "string") this.#own.playMusic(String(name), loop);
    }

    stopMusic(): void {
        this.currentMusic?.stop();
        this.currentMusic = null;
    }

    /** Muted sounds play on in silence. */
    get muted(): boolean {
        return this.#own.muted;
    }
    set muted(muted: boolean) {
        this.#own[muted ? "mute" : "unmute"]();
    }

    /** The opposite of `muted`. */
    get enabled(): boolean {
        return !this.muted;
    }
    set enabled(enabled: boolean) {
        this.muted = !enabled;
    }

    mute(): void {
        this.muted = true;
    }

    unmute(): void {
        this.muted = false;
    }

    static {
        for (const [level, setter] of Object.entries(levels) as [keyof typeof levels, "setSFXVolume"][]) {
            Object.defineProperty(SoundManager.prototype, level, {
                configurable: true,
                get(this: SoundManager): number {
                    return this.#written.get(level) ?? this.#own[level];
                },
                set(this: SoundManager, volume: number): void {
                    this.#written.set(level, volume);
                    attempt("a volume", [volume], (to) => this.#own[setter](to));
                },
            });
            SoundManager.prototype[setter] = function (this: SoundManager, volume): void {
                this[level] = volume;
                this.#written.delete(level);
            };
        }
    }
}

declare global {
    interface Window {
        soundManager?: SoundManager;
    }
}

const manager = (): SoundManager | undefined => window.soundManager;

/** These go to `window.soundManager`, and do nothing without one. */
export const moveSound = {
    play: (name: string, volume?: number | null): void => manager()?.play(name, volume),
    playMusic: (name: string, loop?: boolean): void => manager()?.playMusic(name, loop),
    stopMusic: (): void => manager()?.stopMusic(),
    setMasterVolume: (volume: number): void => manager()?.setMasterVolume(volume),
    setMusicVolume: (volume: number): void => manager()?.setMusicVolume(volume),
    setSFXVolume: (volume: number): void => manager()?.setSFXVolume(volume),
    mute: (): void => manager()?.mute(),
    unmute: (): void => manager()?.unmute(),
};
