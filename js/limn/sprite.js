import { describe } from "../api/checks";
import { report, script } from "../api/generated/bindings";
import { refresh } from "../api/handle";
import { applyLook, Component, defineClass, defineMirrored, defineWatched, drawWith, engineClass, look, moreOf, step, usualMethods, } from "./component";
import { areNumbers, attempt, toNumber } from "./lenient";
import { page } from "./page";
const own = (sprite) => sprite.limner;
/** A component whose image runs through the frames of a sheet, by itself, a step in each tick. */
export class Sprite extends Component {
    /** @internal */
    static [engineClass] = script.LimnSprite;
    constructor(src, frameWidth, frameHeight, frameCount = 1, frameSpeed = 5, x = 0, y = 0) {
        super(frameWidth, frameHeight, src, x, y, "image");
        areNumbers("new Sprite()", [frameCount, frameSpeed]);
        Reflect.set(Sprite.prototype, "frameCount", frameCount, this);
        Reflect.set(Sprite.prototype, "frameSpeed", frameSpeed, this);
        Object.assign(moreOf(this), { frameWidth, frameHeight, onComplete: null });
        this[refresh]();
    }
    /** Takes this tick's step now. The display, or else update(ctx), takes it otherwise. */
    updateAnimation() {
        moreOf(this).hasStepped = true;
        own(this).updateAnimation();
    }
    /** One that is on no display steps as it draws, unless the game has stepped it. */
    update(context) {
        if (!this.limner.added && !moreOf(this).hasStepped)
            this.updateAnimation();
        moreOf(this).hasStepped = false;
        this.bUpdate(context);
    }
    play() {
        this.paused = false;
    }
    stop() {
        this.paused = true;
    }
    isPlaying() {
        return !this.paused;
    }
    /** Plays from the start. */
    reset() {
        own(this).restart();
    }
    gotoFrame(index) {
        if (areNumbers("gotoFrame()", [index]))
            this.currentFrame = index;
    }
    getCurrentFrame() {
        return this.currentFrame;
    }
    /** Plays from the start, holds the last frame, and then calls `then`, this once, in place of onComplete. */
    playOnce(then) {
        own(this).playOnce(() => (then ?? this.onComplete)?.call(this, this));
    }
    faceLeft() {
        this.flipX = true;
    }
    faceRight() {
        this.flipX = false;
    }
    /** Draws any frame, at the sprite's size. */
    drawFrame(context, index, x = this.x, y = this.y) {
        attempt("drawFrame()", [index, x, y], (frame, atX, atY) => drawWith(context, () => page().drawFrame(this, frame, { x: atX, y: atY })));
    }
    /** @internal */
    [look]() {
        return "image";
    }
    /** @internal */
    [applyLook](picture) {
        const more = moreOf(this);
        const [width, height] = [toNumber(more.frameWidth), toNumber(more.frameHeight)];
        const grid = `${width} ${height} ${picture?.name}`;
        if (!isNaN(width + height) && grid !== more.grid)
            own(this).setGrid(picture?.name ?? null, width, height);
        more.grid = grid;
        if (this.onComplete)
            own(this).onComplete ??= () => this.onComplete?.(this);
        if (usualMethods.has(this.updateAnimation))
            return;
        own(this).setStepsItself(false);
        own(this).onMove ??= () => this[step]();
    }
    /** @internal */
    [step]() {
        if (!usualMethods.has(this.updateAnimation))
            this.updateAnimation?.();
        super[step]();
    }
}
defineClass(Sprite, "update", "updateAnimation");
for (const name of ["frameCount", "frameSpeed", "loop", "paused", "flipX", "flipY"])
    defineMirrored(Sprite, name);
defineMirrored(Sprite, "currentFrame", "shownFrame");
defineWatched(Sprite, "frameWidth frameHeight onComplete");
/** A sprite with named clips. It holds its first frame until one is played. */
export class AnimatedSprite extends Sprite {
    /** @internal */
    static [engineClass] = script.LimnSprite;
    animations = {};
    currentAnim = null;
    constructor(src, frameWidth, frameHeight, x = 0, y = 0) {
        super(src, frameWidth, frameHeight, 1, 5, x, y);
    }
    /** A clip that does not loop ends paused on its last frame. */
    addAnimation(name, start, end, speed = 5, loop = true) {
        if (areNumbers("addAnimation()", [start, end, speed]))
            this.animations[name] = { start, end, speed, loop };
    }
    /** Starts a clip, unless it is the current one, so it may be called in every tick. */
    playAnimation(name) {
        if (name === this.currentAnim)
            return;
        if (!Object.hasOwn(this.animations, name)) {
            const known = Object.keys(this.animations).map(describe).join(", ");
            return report(`playAnimation(${describe(name)}) did nothing: its sprite's clips are ${known || "none"}`);
        }
        const { start, end, speed, loop } = this.animations[name];
        const values = [start, end, speed];
        if (!areNumbers("playAnimation()", values))
            return;
        this.currentAnim = name;
        own(this).playClip(...values, loop);
    }
}
defineClass(AnimatedSprite);
