// Limn's particles are components. src/script/particles.cpp steps them, and decides how those of a burst start.
import { Action, ask } from "./actions";
import { spellColor } from "./colors";
import { Component, defineReplaceable, looks } from "./component";
import { core, namedAnswer, putNumbers } from "./core";
import type { Display } from "./display";
import { areNumbers, asObject, guarded, refuse } from "./faults";
import { defineFields, directFields, Field, isBound, Kind, kind, writeField } from "./fields";
import { shown, ticks } from "./frame";

export interface ParticleOptions {
    width?: number;
    height?: number;
    /** For an image, the file. */
    color?: string;
    type?: "rect" | "circle" | "image";
    /** In ticks. */
    life?: number;
    speedX?: number;
    speedY?: number;
    gravity?: number;
    friction?: number;
    alpha?: number;
    alphaFade?: number;
    scale?: number;
    scaleFade?: number;
    rotationSpeed?: number;

    /** For a burst: the width of an even spread about each of the speeds. */
    randomSpeed?: number | false;
    /** From half of `life` to one and a half times it. */
    randomLife?: boolean;
    /** Each particle takes one of `colors`. */
    randomColor?: boolean;
    colors?: string[];

    /** For an emitter: particles a second. */
    rate?: number;
    /** Adds `speed` in any direction. */
    randomSpread?: boolean;
    speed?: number;
    /** The side of a square about its place, anywhere in which they start. */
    randomOffset?: number;
}

// prettier-ignore
const enum Effect { Defaults, Burst, Stream, Explosion, Smoke, Sparkle, Rain, Blood, Magic }

/** In the order that the core gives them. */
// prettier-ignore
const emitted = [
    "color", "type", "speedX", "speedY", "life", "width", "height", "gravity", "friction", "alpha", "alphaFade",
    "scale", "scaleFade", "rotationSpeed", "randomSpeed", "rate", "speed", "randomOffset",
] as const;
type Emitted = Record<(typeof emitted)[number], number>;
const varied = ["speedX", "speedY", "life", "randomSpeed", "rate", "speed", "randomOffset"] as const;
/** ParticleObject::Own. */
const own = ["life", "friction", "alpha", "alphaFade", "scale", "scaleFade", "rotationSpeed"] as const;
/** The numbers among a Particle's options, but for its size. */
const starting = [...own, "speedX", "speedY", "gravity"] as const;
const startingFields = starting.map((name, i) =>
    i < own.length ? Field.FirstOwn + i : directFields.indexOf(name as "gravity"),
);

/** For a burst, or for a second of an emitter. */
const mostAtOnce = 100_000;

type Receiver = (x: number, y: number, values: Emitted) => void;
let receiver: Receiver;
let knownDefaults: Emitted | undefined;

export const particleImports = {
    emit(x: number, y: number): void {
        const values = namedAnswer(emitted);
        guarded(() => receiver(x, y, values));
    },
};

function runEffect(effect: Effect, values: number[], receive: Receiver): number {
    const outer = receiver;
    receiver = receive;
    const owed = core.effect(effect, values[0], values[1], values[2]);
    receiver = outer;
    return owed;
}

function defaults(): Emitted {
    if (!knownDefaults) runEffect(Effect.Defaults, [0, 0, 0], (_x, _y, values) => (knownDefaults = values));
    return knownDefaults as Emitted;
}

function isFewEnough(caller: string, count: number): boolean {
    return count <= mostAtOnce || !!refuse(caller, count, `at most ${mostAtOnce} particles`);
}

/** `values` are x, y and the amount. */
function vary(
    caller: string,
    effect: Effect,
    system: ParticleSystem,
    values: unknown[],
    options: ParticleOptions,
): number {
    options = asObject(caller, options);
    const usual = defaults();
    const spread = varied.map((name) => options[name] ?? usual[name]);
    const colors = options.randomColor && Array.isArray(options.colors) ? options.colors : [];
    const choices = [Number(!!options.randomLife), Number(!!options.randomSpread), Math.min(colors.length, mostAtOnce)];
    if (!areNumbers(caller, values) || !areNumbers(caller, spread)) return 0;
    if (!isFewEnough(caller, effect === Effect.Burst ? values[2] : spread[4])) return 0;
    putNumbers([...spread, ...choices]);
    return runEffect(effect, values, (x, y, { speedX, speedY, life, color }) =>
        system.emit(x, y, { ...options, speedX, speedY, life, color: colors[color] ?? options.color }),
    );
}

/** In each tick gravity is added to speedY, friction multiplies both speeds, and it moves, turns and fades. */
export class Particle extends Component {
    /** @internal */
    static override [kind] = Kind.Particle;

    /** The ticks that it has left. It is destroyed when this or `alpha` reaches 0. */
    declare life: number;
    declare friction: number;
    declare alpha: number;
    declare alphaFade: number;
    declare scale: number;
    declare scaleFade: number;
    declare rotationSpeed: number;

    constructor(x: number, y: number, options: ParticleOptions = {}) {
        const usual = defaults();
        const { width, height, color, type } = (options = asObject("a particle", options));
        super(width ?? usual.width, height ?? usual.height, color ?? "white", x, y, type ?? "rect");
        const values = starting.map((name) => options[name] ?? usual[name]);
        areNumbers("a particle", values);
        values.forEach((value, i) => writeField(this, startingFields[i], value));
    }
}

defineReplaceable(Particle, "update");
defineFields(Particle, Field.FirstOwn, own.join(" "));

/** A steady source of particles. */
export class Emitter {
    x: number;
    y: number;
    options: ParticleOptions;
    declare active: boolean;
    /** The part of a particle that is due. */
    #owed = 0;

    /** @internal */
    constructor(system: ParticleSystem, x: number, y: number, options: ParticleOptions) {
        this.x = x;
        this.y = y;
        this.options = options;
        let active = true;
        Object.defineProperty(this, "active", {
            enumerable: true,
            get: () => active,
            set(value: boolean) {
                active = value;
                live.add(system);
            },
        });
    }

    start(): void {
        this.active = true;
    }
    stop(): void {
        this.active = false;
    }
    setPosition(x: number, y: number): void {
        this.x = x;
        this.y = y;
    }

    /** @internal */
    run(system: ParticleSystem): void {
        if (this.active)
            this.#owed = vary("an emitter", Effect.Stream, system, [this.x, this.y, this.#owed], this.options);
    }
}

/** Those with work to do. One that the game drops is freed when its emitters have stopped and its particles died. */
const live = new Set<ParticleSystem>();

export class ParticleSystem {
    display: Display | undefined;
    scene: unknown;
    particles: Particle[] = [];
    emitters: Emitter[] = [];
    /** The last tick in which the game called update(). */
    #updatedIn: number | undefined;

    constructor(display = shown, scene: unknown = 0) {
        this.display = display?.add ? display : (refuse("new ParticleSystem()", display, "a Display") ?? shown);
        this.scene = scene;
    }

    /** One particle, with its top-left corner there. Bursts, emitters and presets all come through here. */
    emit(x: number, y: number, options: ParticleOptions = {}): Particle {
        const particle = new Particle(x, y, options);
        this.particles.push(particle);
        this.display?.add(particle, this.scene);
        live.add(this);
        return particle;
    }
    burst(x: number, y: number, count: number, options: ParticleOptions = {}): void {
        vary("burst()", Effect.Burst, this, [x, y, count], options);
    }
    createEmitter(x: number, y: number, options: ParticleOptions = {}): Emitter {
        const emitter = new Emitter(this, x, y, options);
        this.emitters.push(emitter);
        live.add(this);
        return emitter;
    }
    /** Runs the emitters, once a tick. Until a game first calls this, they run by themselves. */
    update(): void {
        if (this.#updatedIn !== ticks) this.#runEmitters();
        this.#updatedIn = ticks;
    }
    /** Ends all the particles, and stops the emitters. */
    clear(): void {
        for (const particle of this.particles.splice(0)) particle.destroy();
        for (const emitter of this.emitters) emitter.stop();
    }

    #runEmitters(): void {
        for (const emitter of this.emitters) emitter.run(this);
    }

    /** @internal */
    static runAll(): void {
        for (const system of live)
            if (system.#updatedIn === undefined && system.scene == shown?.scene) guarded(() => system.#runEmitters());
    }

    /** @internal */
    static dropDead(): void {
        for (const system of live) {
            const { particles } = system;
            let kept = 0;
            for (const particle of particles)
                if (!isBound(particle) || ask(particle, Action.IsAdded)) particles[kept++] = particle;
            particles.length = kept;
            if (kept === 0 && (system.#updatedIn !== undefined || !system.emitters.some((emitter) => emitter?.active)))
                live.delete(system);
        }
    }
}

const preset =
    (name: string, effect: Effect, usualCount = 0) =>
    (system: ParticleSystem, x: number, y: number, count = usualCount): void => {
        const caller = `move.particles.${name}()`;
        const values = [x, y, count];
        if (typeof system?.emit !== "function") return refuse(caller, system, "a ParticleSystem");
        if (!areNumbers(caller, values) || !isFewEnough(caller, values[2])) return;
        runEffect(effect, values, (atX, atY, made) =>
            system.emit(atX, atY, { ...made, color: spellColor(made.color), type: looks[made.type] as "rect" }),
        );
    };

/** Ready-made effects, centred on x and y. */
export const presets = {
    explosion: preset("explosion", Effect.Explosion, 30),
    smoke: preset("smoke", Effect.Smoke),
    sparkle: preset("sparkle", Effect.Sparkle),
    /** Streaks that start anywhere in the 800 pixels to the right of x. */
    rain: preset("rain", Effect.Rain, 1),
    blood: preset("blood", Effect.Blood, 15),
    magic: preset("magic", Effect.Magic),
};
