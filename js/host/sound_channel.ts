// The page's AudioContext, and the nodes between one voice and its speakers.
import type { Fade } from "./sound_fade";

export interface Gains {
    left: number;
    right: number;
    fade: Fade;
}

/** In seconds. A change of gain is all but done after three of these; a step would click. */
export const glide = 0.004;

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

/** A fader, and a gain for each side. Call wakeContext() first. */
export class Channel {
    readonly context = context as AudioContext;
    /** It makes mono into stereo, so that each side has a signal. */
    readonly input = new GainNode(this.context, { channelCount: 2, channelCountMode: "explicit" });
    readonly #sides = [new GainNode(this.context), new GainNode(this.context)];
    readonly #output = new ChannelMergerNode(this.context, { numberOfInputs: 2 });
    #gains?: number[];
    #fade?: Fade;

    constructor() {
        const splitter = this.input.connect(new ChannelSplitterNode(this.context, { numberOfOutputs: 2 }));
        this.#sides.forEach((side, i) => splitter.connect(side, i).connect(this.#output, 0, i));
        this.#output.connect(this.context.destination);
    }

    /** `starts` is whether the voice starts or resumes now. */
    apply({ left, right, fade }: Gains, starts: boolean): void {
        const now = this.context.currentTime;
        const before = this.#gains;
        this.#gains = [left, right];
        this.#gains.forEach((to, i) => {
            const { gain } = this.#sides[i];
            if (!before) gain.value = to;
            else if (to !== before[i]) gain.setTargetAtTime(to, now, glide);
        });

        if (!starts && fade === this.#fade) return;
        this.#fade = fade;
        const { gain } = this.input;
        gain.cancelScheduledValues(0).setValueAtTime(starts ? fade.level : fade.from, now);
        if (fade.remaining > 0) gain.linearRampToValueAtTime(fade.to, now + fade.remaining);
        else gain.setTargetAtTime(fade.to, now, glide);
    }

    close(): void {
        this.#output.disconnect();
    }
}
