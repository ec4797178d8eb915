// The imports of src/platform/web/audio_output.cpp: clips that load in their own time, and voices that wait for them
// and for the gesture that a browser asks for.
import { reply, textAt } from "./memory";
import { closeElement, openSound, type Stream } from "./sound_file";
import { bufferPlayer, type Player, type Settings, streamPlayer, wakeContext } from "./sound_player";

export interface AudioExports {
    /** `failure` is the size of a reply that gives the cause, or 0. */
    clipLoaded(clip: number, seconds: number, failure: number): void;
}

/** The clips that name one path share this, so that a Sound made for each shot costs one download. */
interface SoundFile {
    path: string;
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

/** As SoundSource::shortSeconds. */
const shortSeconds = 30;
/** In milliseconds. */
const mostLateness = 500;
/** Which of them counts as a gesture depends on the browser and the pointer. */
const gestures = ["keydown", "pointerdown", "pointerup", "touchend"];

const files = new Map<string, SoundFile>();
/** By their addresses. */
const clips = new Map<number, { file: SoundFile }>();
const voices = new Map<number, Voice>();
let core: AudioExports | undefined;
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

function isOver({ file: { content, failed }, player, loop, deadline }: Voice): boolean {
    if (!content) return !!failed;
    if (player && !player.held()) return player.ended();
    return !loop && content.duration <= shortSeconds && performance.now() > deadline;
}

/** Brings what is heard into line with the voice, as far as its file and the browser allow. */
function refresh(voice: Voice, index: number): void {
    const { content } = voice.file;
    if (isOver(voice)) return stopVoice(index);
    if (!content) return;
    if (content instanceof AudioBuffer) wakeContext(refreshAll);
    voice.player ??= content instanceof AudioBuffer ? bufferPlayer(content) : streamPlayer(content);
    voice.player.apply(voice);
}

function refreshAll(): void {
    voices.forEach(refresh);
}

function onGesture(): void {
    if (!navigator.userActivation.isActive) return;
    if ([...files.values()].some((file) => file.content instanceof AudioBuffer)) wakeContext(refreshAll);
    refreshAll();
}

function openFile(path: string): SoundFile {
    for (const type of gestures) addEventListener(type, onGesture, { capture: true, passive: true });
    const open = async () => openSound(locate(path), shortSeconds);
    const file: SoundFile = { path, clips: 0, opening: open() };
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
        (file.content = { duration, src: element.src, idle: [element], preferred: element });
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
    const content = await openSound(address, shortSeconds);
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
    openClip(address: number, text: number, size: number): void {
        const path = textAt(text, size);
        const known = files.get(path);
        const clip = { file: known && !known.failed ? known : openFile(path) };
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
    startVoice(index: number, address: number, gain: number, loop: number, patient: number): void {
        const { file } = clips.get(address) as { file: SoundFile };
        const deadline = patient ? Infinity : performance.now() + mostLateness;
        stopVoice(index);
        voices.set(index, { file, deadline, gain, loop: !!loop, paused: false });
        change(index, {});
    },
    stopVoice,
    setVoiceGain: (index: number, gain: number): void => change(index, { gain }),
    setVoiceLoop: (index: number, loop: number): void => change(index, { loop: !!loop }),
    setVoicePaused: (index: number, paused: number): void => change(index, { paused: !!paused }),
    isVoiceBusy(index: number): boolean {
        const voice = voices.get(index);
        return !!voice && !isOver(voice);
    },
};
