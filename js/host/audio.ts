// The imports of src/platform/web/audio_output.cpp: clips that load in their own time, and voices that wait for them
// and for the gesture that a browser asks for.
import { floats, reply, textAt } from "./memory";
import { wakeContext } from "./sound_channel";
import { Fade } from "./sound_fade";
import { closeElement, openSound, type Stream } from "./sound_file";
import { bufferPlayer, type Player, type Settings, streamPlayer } from "./sound_player";

export interface AudioExports {
    /** `failure` is the size of a reply that gives the cause, or 0. */
    clipLoaded(clip: number, seconds: number, failure: number): void;
}

/** The clips that name one path share this, so that a Sound made for each shot costs one download. */
interface SoundFile {
    path: string;
    /** Up to this length it is decoded whole. */
    wholeSeconds: number;
    clips: number;
    opening: Promise<AudioBuffer | Stream>;
    content?: AudioBuffer | Stream;
    failed?: boolean;
    element?: HTMLAudioElement;
}

interface Voice extends Settings {
    file: SoundFile;
    /** The time after which it is too late to start an effect. */
    deadline: number;
    player?: Player;
}

/** As Clip::shortSeconds. */
const shortSeconds = 30;
/** In milliseconds. */
const mostLateness = 500;
const pollPeriod = 15;
/** Which of them counts as a gesture depends on the browser and the pointer. */
const gestures = ["keydown", "pointerdown", "pointerup", "touchend"];

/** The browser's own, since a recording replaces the page's timers. */
const realTimeout = setTimeout.bind(window);

const files = new Map<string, SoundFile>();
/** By their addresses. */
const clips = new Map<number, { file: SoundFile }>();
const voices = new Map<number, Voice>();
let core: AudioExports | undefined;
let willPoll = false;
let locate = (path: string): string => path;

/**
 * Call it once the module is made, so that it hears how each load went. `addressOf` gives a path's URL, such as that
 * of a Blob that is already downloaded, or throws an Error that says why there is none.
 */
export function useAudioExports(exports: AudioExports, addressOf = locate): void {
    core = exports;
    locate = addressOf;
}

/** For a module that has ended: silences it, and calls it no more. */
export function endAudio(): void {
    core = undefined;
    for (const index of voices.keys()) stopVoice(index);
}

/** Settles just after the clips of that path have heard how their load went. */
export const openingOf = (path: string): Promise<unknown> | undefined => files.get(path)?.opening;

function stopVoice(index: number): void {
    voices.get(index)?.player?.close();
    voices.delete(index);
}

function isOver({ file: { content, failed }, player, loop, deadline, fade }: Voice): boolean {
    const hasStarted = !!player && !player.held();
    if (fade.stops && (!hasStarted || fade.remaining === 0)) return true;
    if (!content) return !!failed;
    if (hasStarted) return player.ended();
    return !loop && content.duration <= shortSeconds && performance.now() > deadline;
}

const usesWebAudio = (content?: AudioBuffer | Stream): boolean =>
    content instanceof AudioBuffer || !!content?.isReadable;

/** Nothing tells of a fade's end, and a media element can neither fade nor loop between two points by itself. */
function needsPolling({ file, fade, loop, loopStart, loopEnd }: Voice): boolean {
    return (
        fade.stops || fade.remaining > 0 || (loop && loopStart + loopEnd > 0 && !(file.content instanceof AudioBuffer))
    );
}

function pollSoon(): void {
    if (willPoll) return;
    willPoll = true;
    realTimeout(() => {
        willPoll = false;
        refreshAll();
    }, pollPeriod);
}

/** Brings what is heard into line with the voice, as far as its file and the browser allow. */
function refresh(voice: Voice, index: number): void {
    const { content } = voice.file;
    if (isOver(voice)) return stopVoice(index);
    if (!content) return;
    if (usesWebAudio(content)) wakeContext(refreshAll);
    const paused = voice.paused || document.hidden; // a hidden tab's game stands still
    const mustPoll = needsPolling(voice);
    voice.player ??= content instanceof AudioBuffer ? bufferPlayer(content) : streamPlayer(content);
    voice.player.apply({ ...voice, paused });
    const isRunning = !paused && !voice.player.held();
    voice.fade.run(isRunning);
    if (isRunning && mustPoll) pollSoon();
}

function refreshAll(): void {
    voices.forEach(refresh);
}

function onGesture(): void {
    if (!navigator.userActivation.isActive) return;
    if ([...clips.values()].some(({ file }) => usesWebAudio(file.content))) wakeContext(refreshAll);
    refreshAll();
}

function listenToPage(): void {
    for (const type of gestures) addEventListener(type, onGesture, { capture: true, passive: true });
    document.addEventListener("visibilitychange", refreshAll);
}

function openFile(path: string, wholeSeconds: number): SoundFile {
    listenToPage();
    const open = async () => openSound(locate(path), wholeSeconds);
    const file: SoundFile = { path, wholeSeconds, clips: 0, opening: open() };
    files.set(path, file);
    soundHooks.onOpen(file.opening);
    file.opening
        .then(
            (content) => (file.content = content),
            () => (file.failed = true),
        )
        .then(refreshAll);
    return file;
}

/** The media element through which a file that is open plays from now on. */
export function soundElement(path: string): HTMLAudioElement | undefined {
    const file = files.get(path);
    if (!file || file.element) return file?.element;
    const element = (file.element = new Audio(locate(path)));
    const adopt = ({ duration }: { duration: number }): Stream =>
        (file.content = { duration, src: element.src, isReadable: false, idle: [element], preferred: element });
    if (file.content) adopt(file.content);
    else file.opening.then(adopt, () => {});
    return element;
}

/** Hears of each file as it starts to load. */
export const soundHooks: { onOpen(opening: Promise<unknown>): void } = { onOpen: () => {} };

export const soundPaths = (): string[] => [...files.keys()];

/**
 * For live reload: gives a path's clips another file. Loops and music start again. False if the module knows it as
 * failed, or as the other of short and long. Rejects with an Error that gives the cause.
 */
export async function reopenSound(path: string, address: string): Promise<boolean> {
    const file = files.get(path);
    const old = await file?.opening.catch(() => undefined);
    if (!file || !old) return !file;
    const content = await openSound(address, file.wholeSeconds);
    if (content.duration > shortSeconds !== old.duration > shortSeconds) return false;
    Object.assign(file, { content, opening: Promise.resolve(content) });
    for (const voice of voices.values()) {
        if (voice.file !== file || !(voice.loop || content.duration > shortSeconds)) continue;
        voice.player?.close();
        voice.player = undefined;
    }
    if (!(old instanceof AudioBuffer)) old.idle.forEach(closeElement);
    refreshAll();
    return true;
}

function change(index: number, settings: Partial<Settings>): void {
    const voice = voices.get(index);
    if (voice) refresh(Object.assign(voice, settings), index);
}

export const audioImports = {
    openClip(address: number, text: number, size: number, wholeSeconds: number): void {
        const path = textAt(text, size);
        const known = files.get(path);
        const serves = known && !known.failed && known.wholeSeconds >= wholeSeconds;
        const clip = { file: serves ? known : openFile(path, wholeSeconds) };
        const tell = (seconds: number, failure: string): void => {
            // By now the address may be another clip's.
            if (clips.get(address) === clip) core?.clipLoaded(address, seconds, reply(failure));
        };
        clips.set(address, clip);
        ++clip.file.clips;
        clip.file.opening.then(
            ({ duration }) => tell(duration, ""),
            ({ message }: Error) => tell(0, message),
        );
    },
    makeClip(address: number, samples: number, length: number, sampleRate: number): void {
        const content = new AudioBuffer({ length, sampleRate });
        content.copyToChannel(floats.subarray(samples >> 2, (samples >> 2) + length), 0);
        const opening = Promise.resolve(content);
        clips.set(address, { file: { path: "", wholeSeconds: Infinity, clips: 1, opening, content } });
        listenToPage();
    },
    closeClip(address: number): void {
        const { file } = clips.get(address) as { file: SoundFile };
        clips.delete(address);
        if (--file.clips > 0) return;
        if (files.get(file.path) === file) files.delete(file.path);
        file.opening.then(
            (content) => content instanceof AudioBuffer || content.idle.forEach(closeElement),
            () => {},
        );
    },
    prepareVoice(
        index: number,
        address: number,
        volume: number,
        fadeIn: number,
        loopStart: number,
        loopEnd: number,
        patient: number,
    ): void {
        const { file } = clips.get(address) as { file: SoundFile };
        const deadline = patient ? Infinity : performance.now() + mostLateness;
        const silent = { left: 0, right: 0, pitch: 1, loop: false, paused: true };
        stopVoice(index);
        voices.set(index, { file, deadline, fade: new Fade(0, volume, fadeIn), loopStart, loopEnd, ...silent });
    },
    setVoice(index: number, left: number, right: number, pitch: number, loop: number, paused: number): void {
        change(index, { left, right, pitch, loop: !!loop, paused: !!paused });
    },
    fadeVoice(index: number, volume: number, seconds: number, thenStop: number): void {
        const from = voices.get(index)?.fade.level ?? 0;
        change(index, { fade: new Fade(from, volume, seconds, !!thenStop) });
    },
    stopVoice,
    isVoiceBusy(index: number): boolean {
        const voice = voices.get(index);
        return !!voice && !isOver(voice);
    },
};
