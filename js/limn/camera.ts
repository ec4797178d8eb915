import { doubles } from "../host/memory";
import { asComponent, type Box, type Component } from "./component";
import { core } from "./core";
import { areNumbers, asNumber, checkRoom, toNumber } from "./faults";
import { addressOf } from "./fields";
import { fitCanvas, shown } from "./frame";

/** @internal Makes the core's copy true, and gives its address. The default is the display's camera. */
export let pushCamera: (camera?: Camera) => number;
/** @internal Takes over what the core has changed since. */
export let pullCamera: (camera: Camera) => void;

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
        checkRoom();
        fitCanvas();
        core.follow(pushCamera(this), addressOf(object), !!smooth);
        pullCamera(this);
    }
    /** Magnifies the view until it is set again: 2 shows things twice as large. */
    setZoom(zoom: number): void {
        zoom = asNumber("camera.setZoom()", zoom);
        if (!isNaN(zoom)) this.#zoom = core.setZoom(pushCamera(this), zoom);
    }
    /** Offsets the view for 1/24 s, leaving x and y alone. */
    shake(x = 0, y = 0): void {
        const values = [x, y];
        if (areNumbers("camera.shake()", values)) core.shake(pushCamera(this), values[0], values[1], NaN);
    }
    /** Turns the view about its centre for 1/24 s. */
    shakeRotation(angle: number): void {
        core.shake(pushCamera(this), NaN, NaN, asNumber("camera.shakeRotation()", angle));
    }

    static {
        // Not methods, which a game could replace: the core trusts the address.
        pushCamera = (camera) => {
            if (!camera) {
                if (!shown) return 0;
                // A game may have put any object in the display's camera's place.
                camera = shown.camera;
                if (!(#zoom in Object(camera))) camera = shown.camera = Object.assign(new Camera(), camera);
            }
            const [x, y, width, height] = [camera.x, camera.y, camera.worldWidth, camera.worldHeight].map(toNumber);
            const address = (camera.#address = core.camera(camera === shown?.camera));
            const at = address >> 3;
            doubles[at] = camera.#pushedX = x;
            doubles[at + 1] = camera.#pushedY = y;
            doubles[at + 4] = width;
            doubles[at + 5] = height;
            core.setZoom(address, camera.#zoom);
            return address;
        };
        pullCamera = (camera) => {
            if (!(#zoom in Object(camera)) || !camera.#address) return;
            const [x, y] = [doubles[camera.#address >> 3], doubles[(camera.#address >> 3) + 1]];
            if (!Object.is(x, camera.#pushedX)) camera.x = camera.#pushedX = x;
            if (!Object.is(y, camera.#pushedY)) camera.y = camera.#pushedY = y;
        };
    }
}
