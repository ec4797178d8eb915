import { Component, defineReplaceable, defineWatched, dress, Look, look, moreOf, sketchOn } from "./component";
import { core } from "./core";
import { areNumbers, report, spelt, toNumber } from "./faults";
import { addressOf, defineFields, Field, Kind, kind, refresh, writeField } from "./fields";
import { imageOf, type Picture } from "./pictures";
import type { Context } from "./sketch";

/** A component whose image runs through the frames of a sheet, by itself, a step in each tick. */
export class Sprite extends Component {
    /** @internal */
    static override [kind] = Kind.Sprite;

    declare frameWidth: number;
    declare frameHeight: number;
    declare frameCount: number;
    /** Ticks for each frame. */
    declare frameSpeed: number;
    declare currentFrame: number;
    declare loop: boolean;
    declare paused: boolean;
    declare flipX: boolean;
    declare flipY: boolean;
    /** Called when it has played to its end. */
    onComplete: ((sprite: this) => void) | null = null;

    constructor(src: string, frameWidth: number, frameHeight: number, frameCount = 1, frameSpeed = 5, x = 0, y = 0) {
        super(frameWidth, frameHeight, src, x, y, "image");
        areNumbers("new Sprite()", [frameCount, frameSpeed]);
        writeField(this, Field.FrameCount, frameCount);
        writeField(this, Field.FrameSpeed, frameSpeed);
        Object.assign(moreOf(this), { frameWidth, frameHeight });
        this[refresh]();
    }

    /** Takes this tick's step now. The display, or else update(ctx), takes it otherwise. */
    updateAnimation(): void {
        core.animate(addressOf(this, Kind.Sprite));
    }
    play(): void {
        this.paused = false;
    }
    stop(): void {
        this.paused = true;
    }
    isPlaying(): boolean {
        return !this.paused;
    }
    /** Back to the start, playing or not. */
    reset(): void {
        moreOf(this).then = undefined;
        core.rewind(addressOf(this, Kind.Sprite));
    }
    gotoFrame(index: number): void {
        if (areNumbers("gotoFrame()", [index])) this.currentFrame = index;
    }
    getCurrentFrame(): number {
        return this.currentFrame;
    }
    /** Plays from the start, holds the last frame, and then calls `then`, this once, in place of onComplete. */
    playOnce(then?: (sprite: this) => void): void {
        this.loop = this.paused = false;
        this.reset();
        moreOf(this).then = then;
    }
    faceLeft(): void {
        this.flipX = true;
    }
    faceRight(): void {
        this.flipX = false;
    }
    /** Draws any frame, at the sprite's size. */
    drawFrame(context: Context, index: number, x: number = this.x, y: number = this.y): void {
        const values: [number, number, number] = [index, x, y];
        if (areNumbers("drawFrame()", values))
            sketchOn(context, () => core.sketchFrame(addressOf(this, Kind.Sprite), ...values));
    }

    /** @internal */
    override [look](): Look {
        return Look.Image;
    }

    /** @internal */
    override [dress](picture: Picture | undefined): void {
        const more = moreOf(this);
        const [width, height] = [toNumber(more.frameWidth), toNumber(more.frameHeight)];
        const address = addressOf(this, Kind.Sprite);
        if (!isNaN(width + height)) core.setSheet(address, imageOf(picture), width, height);
    }
}

defineReplaceable(Sprite, "update");
defineFields(Sprite, Field.FrameCount, "frameCount frameSpeed loop? paused? currentFrame");
defineFields(Sprite, Field.FlipX, "flipX? flipY?");
defineWatched(Sprite, "frameWidth frameHeight");

export interface Animation {
    start: number;
    end: number;
    /** Ticks for each frame. */
    speed: number;
    loop: boolean;
}

/** A sprite with named clips. It holds its first frame until one is played. */
export class AnimatedSprite extends Sprite {
    /** @internal */
    static override [kind] = Kind.Sprite;

    animations: Record<string, Animation> = {};
    currentAnim: string | null = null;

    constructor(src: string, frameWidth: number, frameHeight: number, x = 0, y = 0) {
        super(src, frameWidth, frameHeight, 1, 5, x, y);
    }

    /** A clip that does not loop ends paused on its last frame. */
    addAnimation(name: string, start: number, end: number, speed = 5, loop = true): void {
        if (areNumbers("addAnimation()", [start, end, speed])) this.animations[name] = { start, end, speed, loop };
    }

    /** Starts a clip, unless it is the current one, so it may be called in every tick. */
    playAnimation(name: string): void {
        if (name === this.currentAnim) return;
        if (!Object.hasOwn(this.animations, name)) {
            const known = Object.keys(this.animations).map(spelt).join(", ");
            return report(`playAnimation(${spelt(name)}) did nothing: its sprite's clips are ${known || "none"}`);
        }
        const { start, end, speed, loop } = this.animations[name];
        const values: [number, number, number] = [start, end, speed];
        if (!areNumbers("playAnimation()", values)) return;
        this.currentAnim = name;
        moreOf(this).then = undefined;
        core.playClip(addressOf(this, Kind.Sprite), ...values, !!loop);
    }
}
