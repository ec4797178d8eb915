import { doubles } from "../host/memory";
import { asComponent, type Box, type Component } from "./component";
import { core } from "./core";
import { areNumbers, toNumber } from "./faults";
import { addressOf } from "./fields";
import { fitCanvas, shown } from "./frame";

/** The part of the world that the canvas shows. Its fields are plain, and the core has a copy of the display's. */
export class Camera {
    /** The view's top-left corner, in the world. */
    x: number;
    y: number;
    worldWidth: number;
    worldHeight: number;

    #zoom = 1;
    #address = 0;
    #pushedX = 0;
    #pushedY = 0;

    constructor(x = 0, y = 0, worldWidth = 1000, worldHeight = 1000) {
        this.x = x;
        this.y = y;
        this.worldWidth = worldWidth;
        this.worldHeight = worldHeight;
    }

    /** Centres the view on the target's x and y, or closes a tenth of the gap, and keeps it inside the world. */
    follow(target: Component | Box, smooth = false): void {
        const object = asComponent("camera.follow()", target);
        if (!object) return;
        fitCanvas();
        core.follow(this.push(), addressOf(object), !!smooth);
        this.pull();
    }
    /** Magnifies the view until it is set again: 2 shows things twice as large. */
    setZoom(zoom: number): void {
        const values = [zoom];
        if (areNumbers("camera.setZoom()", values)) this.#zoom = core.setZoom(this.push(), values[0]);
    }
    /** Offsets the view for 1/24 s, leaving x and y alone. */
    shake(x = 0, y = 0): void {
        const values = [x, y];
        if (areNumbers("camera.shake()", values)) core.shake(this.push(), values[0], values[1], NaN);
    }
    /** Turns the view about its centre for 1/24 s. */
    shakeRotation(angle: number): void {
        const values = [angle];
        if (areNumbers("camera.shakeRotation()", values)) core.shake(this.push(), NaN, NaN, values[0]);
    }

    /** @internal Gives the core's copy, made true. */
    push(): number {
        const [width, height] = [toNumber(this.worldWidth), toNumber(this.worldHeight)];
        this.#pushedX = toNumber(this.x);
        this.#pushedY = toNumber(this.y);
        const at = (this.#address = core.camera(this === shown?.camera)) >> 3;
        doubles[at] = this.#pushedX;
        doubles[at + 1] = this.#pushedY;
        doubles[at + 4] = width;
        doubles[at + 5] = height;
        core.setZoom(this.#address, this.#zoom);
        return this.#address;
    }

    /** @internal Takes over what the core has changed since push(). */
    pull(): void {
        const [x, y] = [doubles[this.#address >> 3], doubles[(this.#address >> 3) + 1]];
        if (!Object.is(x, this.#pushedX)) this.x = this.#pushedX = x;
        if (!Object.is(y, this.#pushedY)) this.y = this.#pushedY = y;
    }
}
