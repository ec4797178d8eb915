import * as engine from "../api/generated/bindings";
import { asComponent } from "./component";
import { attempt, toNumber } from "./lenient";
import { shown, world } from "./page";
const fields = ["x", "y", "worldWidth", "worldHeight"];
/** @internal Makes a camera and the world's agree: what the game has written stands, and else what the engine has. */
export let syncCamera;
/** The one that the world's camera follows. */
let synced;
let spare;
/** The part of the world that the canvas shows. Its fields are plain, and the engine has a copy of the display's. */
export class Camera {
    /** The view's top-left corner, in the world. */
    x;
    y;
    worldWidth;
    worldHeight;
    /** The view is turned by this angle for as long as it is set. */
    rotationShake = 0;
    #zoom = 1;
    #turn = 0;
    #last = {};
    constructor(x = 0, y = 0, worldWidth = 1000, worldHeight = 1000) {
        this.x = x;
        this.y = y;
        this.worldWidth = worldWidth;
        this.worldHeight = worldHeight;
    }
    /** Centres the view on the target's x and y, or closes a tenth of the gap, and keeps it inside the world. */
    follow(target, smooth = false) {
        const object = asComponent("camera.follow()", target);
        if (!object)
            return;
        engine.script.revive(object);
        // A mere Box's stand-in serves others before the tick ends, which is when the engine looks again.
        const followed = object === target ? object : engine.move.stamp(object);
        this.#use("follow", [], (own) => own.follow(followed, smooth));
    }
    /** Magnifies the view until it is set again: 2 shows things twice as large. */
    setZoom(zoom) {
        this.#use("setZoom", [zoom], (own, factor) => own.setZoom(factor));
    }
    /** Offsets the view for 1/24 s, leaving x and y alone. */
    shake(x = 0, y = 0) {
        this.#use("shake", [x, y], (own, byX, byY) => own.shake(byX, byY));
    }
    /** Turns the view about its centre for 1/24 s. */
    shakeRotation(angle) {
        this.#use("shakeRotation", [angle], (own, turn) => own.shakeRotation(turn));
    }
    /** A camera that is not the display's works on a copy of the world's. */
    #use(method, values, run) {
        shown.update();
        const own = this === synced ? world().camera : (spare ??= new engine.Camera());
        if (own === spare)
            engine.script.copyCamera(world().camera, own);
        this.#sync(own, own === spare);
        attempt(`camera.${method}()`, values, (...numbers) => run(own, ...numbers));
        this.#sync(own, false);
    }
    #sync(own, isNew) {
        const last = this.#last;
        for (const name of fields) {
            if (isNew || !Object.is(this[name], last[name]))
                own[name] = toNumber(this[name]);
            else if (!Object.is(own[name], toNumber(last[name])))
                this[name] = own[name];
            last[name] = this[name];
        }
        if (isNew)
            own.zoom = this.#zoom;
        else
            this.#zoom = own.zoom;
        const turn = toNumber(this.rotationShake) || 0;
        if (turn || this.#turn)
            own.shakeRotation((this.#turn = turn));
    }
    static {
        syncCamera = (camera) => {
            camera.#sync(world().camera, camera !== synced);
            synced = camera;
        };
    }
}
