// One playing of a sound file, through Web Audio or a media element.
import { Channel, type Gains, glide } from "./sound_channel";
import { closeElement, newElement, type Stream } from "./sound_file";

/** As VoiceSettings and VoiceStart in src/platform/audio_output.hpp. */
export interface Settings extends Gains {
    pitch: number;
    loop: boolean;
    paused: boolean;
    loopStart: number;
    loopEnd: number;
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

/** The loop's start and end within a file of that length. */
function loopOf({ loopStart, loopEnd }: Settings, duration: number): [start: number, end: number] {
    return [loopStart < duration ? loopStart : 0, Math.min(loopEnd || duration, duration)];
}

/** Call wakeContext() first. */
export function bufferPlayer(buffer: AudioBuffer): Player {
    const channel = new Channel();
    const { context } = channel;
    let source: AudioBufferSourceNode | null = null; // it cannot pause, so each resuming makes another
    let speed = 1;
    /** Where in the buffer the source was at the context's `time`. */
    let position = 0;
    let time = 0;
    let held = true;
    let ended = false;

    const advance = ({ loop, loopStart, loopEnd }: AudioBufferSourceNode, until: number): void => {
        position += (until - time) * speed;
        time = until;
        if (loop && position >= loopEnd) position = loopStart + ((position - loopStart) % (loopEnd - loopStart));
    };
    const halt = (delay: number): void => {
        if (!source) return;
        advance(source, context.currentTime + delay);
        source.onended = null;
        source.stop(time);
        source = null;
    };
    const start = (settings: Settings): void => {
        const [loopStart, loopEnd] = loopOf(settings, buffer.duration);
        const { loop, pitch } = settings;
        channel.apply(settings, true);
        source = new AudioBufferSourceNode(context, { buffer, loop, loopStart, loopEnd, playbackRate: pitch });
        source.onended = () => {
            ended = true;
            halt(0);
            channel.close();
        };
        source.connect(channel.input);
        source.start(0, Math.min(position, buffer.duration));
        [time, speed, held] = [context.currentTime, pitch, false];
    };
    return {
        apply(settings) {
            if (!source) {
                if (!settings.paused && context.state === "running" && !ended) start(settings);
                return;
            }
            channel.apply(settings, false);
            if (settings.paused) return halt(settings.left + settings.right > 0 ? 0 : 4 * glide);
            advance(source, context.currentTime);
            source.loop = settings.loop;
            if (speed !== settings.pitch) source.playbackRate.value = speed = settings.pitch;
        },
        close() {
            halt(0);
            channel.close();
        },
        held: () => held,
        ended: () => ended,
    };
}

/** An element can be given only one node, which it keeps. */
const elementNodes = new WeakMap<HTMLAudioElement, MediaElementAudioSourceNode>();

function connect(element: HTMLAudioElement, { context, input }: Channel): AudioNode {
    const node = elementNodes.get(element) ?? context.createMediaElementSource(element);
    elementNodes.set(element, node);
    node.connect(input);
    return node;
}

/**
 * A file that the page may read goes through a Channel, since iOS ignores an element's volume and no element can pan.
 * Call wakeContext() first for such a file. Call apply() often while there is a fade, or a loop between two points.
 */
export function streamPlayer(stream: Stream): Player {
    const { idle, preferred, duration } = stream;
    const element = idle.splice(idle.indexOf(preferred as HTMLAudioElement), 1)[0] ?? newElement(stream);
    const channel = stream.isReadable ? new Channel() : undefined;
    const node = channel && connect(element, channel);
    let held = true;
    let loops = false;
    element.currentTime = 0;
    element.preservesPitch = false;
    return {
        apply(settings) {
            const { left, right, fade, pitch, loop, paused } = settings;
            if (channel) {
                channel.apply(settings, element.paused);
            } else {
                element.volume = Math.min(Math.max(left, right) * fade.level, 1);
                element.muted = Math.max(left, right) * fade.level === 0;
            }
            const [start, end] = loopOf(settings, duration);
            loops = loop;
            element.loop = loop && start === 0;
            if (loop && (element.ended || (end < duration && element.currentTime >= end))) element.currentTime = start;
            if (element.playbackRate !== pitch) element.playbackRate = pitch;
            if (paused) element.pause();
            else if (element.paused) element.play().catch(() => {});
            held &&= element.paused;
        },
        close() {
            element.pause();
            node?.disconnect();
            channel?.close();
            if (element === preferred || (idle.length < mostIdleElements && !element.error)) idle.push(element);
            else closeElement(element);
        },
        held: () => held,
        ended: () => !held && ((element.ended && !loops) || !!element.error),
    };
}
