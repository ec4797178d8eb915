import { openingOf } from "../host/audio";
import { reply } from "../host/memory";
import { core } from "./core";
import { asNumber, checkRoom, guarded, refuse, report, spelt } from "./faults";

// prettier-ignore
const enum SoundAction { Play, Autoplay, PlayMusic, Pause, Stop, Abandon, SetVolume, SetLoop, IsPlaying, IsLoaded }
// prettier-ignore
const enum Level { Master, Music, Sfx }

/** Every volume is a factor from 0 to 1. */
export interface SoundOptions {
    volume?: number;
    loop?: boolean;
    /** Plays it as soon as it has loaded and the browser allows. */
    autoplay?: boolean;
}

export interface SoundFile {
    name: string;
    src: string;
    options?: SoundOptions;
}

/** A Sound whose `src` was refused has none. */
const addresses = new WeakMap<Sound, number>();
const droppedSounds = new FinalizationRegistry((address: number) => core.freeSound(address));
const droppedVolumes = new FinalizationRegistry((address: number) => core.freeVolumes(address));

function use(sound: Sound, action: SoundAction, value = 0): number {
    const address = addresses.get(sound);
    return address ? core.sound(address, action, value) : 0;
}

const asVolume = (value: unknown): number => asNumber("a volume", value);

/** A sound file, which starts to load at once. One that fails is reported, and plays nothing. */
export class Sound {
    readonly src: string;
    #volume = 1;
    #loop = false;

    constructor(src: string, options?: SoundOptions) {
        checkRoom();
        this.src = src;
        if (typeof src === "string") {
            const address = core.newSound(reply(src));
            addresses.set(this, address);
            droppedSounds.register(this, address);
        } else refuse("new Sound()", src, "a file's path");
        this.volume = options?.volume ?? 1;
        this.loop = options?.loop ?? false;
        if (options?.autoplay) use(this, SoundAction.Autoplay);
    }

    get volume(): number {
        return this.#volume;
    }
    set volume(volume: number) {
        use(this, SoundAction.SetVolume, asVolume((this.#volume = volume)));
    }
    get loop(): boolean {
        return this.#loop;
    }
    set loop(loop: boolean) {
        use(this, SoundAction.SetLoop, +!!(this.#loop = loop));
    }
    get loaded(): boolean {
        return !!use(this, SoundAction.IsLoaded);
    }

    /** Starts it once more, over any earlier playing, or resumes it. A `volume` stands in for its own. */
    play(volume?: number | null): void {
        use(this, SoundAction.Play, volume == null ? NaN : asVolume(volume));
    }
    pause(): void {
        use(this, SoundAction.Pause);
    }
    /** The next play() starts from the beginning. */
    stop(): void {
        use(this, SoundAction.Stop);
    }
    setVolume(volume: number): void {
        this.#volume = use(this, SoundAction.SetVolume, asVolume(volume));
    }
    setLoop(loop: boolean): void {
        this.loop = loop;
    }
    isPlaying(): boolean {
        return !!use(this, SoundAction.IsPlaying);
    }
}

/** A game's sounds by name, under shared volumes. A name that begins with "music_" takes the music volume. */
export class SoundManager {
    sounds: Record<string, Sound> = {};
    /** What playMusic() last started. */
    currentMusic: Sound | null = null;
    #address: number;
    #muted = false;
    /** As the game wrote them. */
    #levels: number[];

    constructor() {
        checkRoom();
        droppedVolumes.register(this, (this.#address = core.newVolumes()));
        this.#levels = [Level.Master, Level.Music, Level.Sfx].map((level) => this.#apply(level, NaN));
    }

    #apply(level: Level, volume: number): number {
        return core.setVolumes(this.#address, !!this.#muted, level, volume);
    }
    /** Also takes charge of it, since a game may have put it among the `sounds` itself. */
    #find(name: string): Sound | undefined {
        const sound = this.sounds[name];
        const text = String(name);
        const address = addresses.get(sound);
        if (address) core.manageSound(address, this.#address, reply(text));
        if (sound instanceof Sound) return sound;
        report(`there is no sound named ${spelt(name)}; load it first`);
    }

    /** Replaces any sound of that name. */
    load(name: string, src: string, options?: SoundOptions): Sound {
        const old = this.sounds[name];
        use(old, SoundAction.Abandon);
        if (old === this.currentMusic) this.currentMusic = null;
        const sound = (this.sounds[name] = new Sound(src, { ...options, autoplay: false }));
        this.#find(name);
        if (options?.autoplay) use(sound, SoundAction.Autoplay);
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
        sound.loop = loop;
        use((this.currentMusic = sound), SoundAction.PlayMusic);
    }
    stopMusic(): void {
        this.currentMusic?.stop();
        this.currentMusic = null;
    }

    /** Muted sounds play on in silence. */
    get muted(): boolean {
        return this.#muted;
    }
    set muted(muted: boolean) {
        this.#muted = muted;
        this.#apply(Level.Master, NaN);
    }
    mute(): void {
        this.muted = true;
    }
    unmute(): void {
        this.muted = false;
    }

    get masterVolume(): number {
        return this.#levels[Level.Master];
    }
    set masterVolume(volume: number) {
        this.#apply(Level.Master, asVolume((this.#levels[Level.Master] = volume)));
    }
    get musicVolume(): number {
        return this.#levels[Level.Music];
    }
    set musicVolume(volume: number) {
        this.#apply(Level.Music, asVolume((this.#levels[Level.Music] = volume)));
    }
    get sfxVolume(): number {
        return this.#levels[Level.Sfx];
    }
    set sfxVolume(volume: number) {
        this.#apply(Level.Sfx, asVolume((this.#levels[Level.Sfx] = volume)));
    }
    /** Unlike its field, each setter stores the volume as it is heard: within 0 to 1. */
    setMasterVolume(volume: number): void {
        this.#levels[Level.Master] = this.#apply(Level.Master, asVolume(volume));
    }
    setMusicVolume(volume: number): void {
        this.#levels[Level.Music] = this.#apply(Level.Music, asVolume(volume));
    }
    setSFXVolume(volume: number): void {
        this.#levels[Level.Sfx] = this.#apply(Level.Sfx, asVolume(volume));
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
