// One playing of a sound file, through Web Audio or a media element.
import { closeElement, type Stream } from "./sound_file";

export interface Settings {
    gain: number;
    loop: boolean;
    paused: boolean;
}

export interface Player {
    /** Takes up the settings, and starts unless they are paused, if the browser lets it. */
    apply(settings: Settings): void;
    close(): void;
    /** Whether the browser has yet to let it start. */
    held(): boolean;
    ended(): boolean;
}

const mostIdleElements = 4;
/** In seconds. A change of gain is all but done after three of these; a step would click. */
const glide = 0.004;

let context: AudioContext | undefined;

/** Makes the AudioContext, or resumes it. `onChange` hears when it starts and stops. */
export function wakeContext(onChange: () => void): void {
    if (!context) {
        context = new AudioContext();
        context.onstatechange = onChange;
    } else if (context.state !== "running" && navigator.userActivation.isActive) {
        // Without a gesture, each try would log a warning.
        context.resume().catch(() => {});
    }
}

/** Call wakeContext() first. */
export function bufferPlayer(buffer: AudioBuffer): Player {
    const output = context as AudioContext;
    const volume = new GainNode(output);
    let source: AudioBufferSourceNode | null = null; // it cannot pause, so each resuming makes another
    let position = 0;
    let startTime = 0;
    let held = true;
    let ended = false;
    const halt = (): void => {
        if (!source) return;
        position += output.currentTime - startTime;
        source.onended = null;
        source.stop();
        source = null;
        volume.disconnect();
    };
    return {
        apply({ gain, loop, paused }) {
            if (paused) return halt();
            if (source) {
                source.loop = loop;
                volume.gain.setTargetAtTime(gain, output.currentTime, glide);
            } else if (output.state === "running" && !ended) {
                volume.gain.cancelScheduledValues(0).value = gain;
                source = new AudioBufferSourceNode(output, { buffer, loop });
                source.onended = () => {
                    ended = true;
                    halt();
                };
                source.connect(volume).connect(output.destination);
                source.start(0, position % buffer.duration);
                startTime = output.currentTime;
                held = false;
            }
        },
        close: halt,
        held: () => held,
        ended: () => ended,
    };
}

export function streamPlayer({ src, idle, preferred }: Stream): Player {
    const element = idle.splice(idle.indexOf(preferred as HTMLAudioElement), 1)[0] ?? new Audio(src);
    let held = true;
    element.currentTime = 0;
    return {
        apply({ gain, loop, paused }) {
            element.volume = gain;
            element.muted = gain === 0; // iOS keeps the volume to itself
            element.loop = loop;
            if (paused) element.pause();
            else if (element.paused) element.play().catch(() => {});
            held &&= element.paused;
        },
        close() {
            element.pause();
            if (element === preferred || (idle.length < mostIdleElements && !element.error)) idle.push(element);
            else closeElement(element);
        },
        held: () => held,
        ended: () => !held && (element.ended || !!element.error),
    };
}
