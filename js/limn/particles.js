// Limn's particles are components. The engine steps them, and decides how those of a burst or a preset start.
import { guarded } from "../api/errors";
import * as engine from "../api/generated/bindings";
import { Component, core, defineClass, defineMirrored, engineClass, isComponent } from "./component";
import { areNumbers, asObject, attempt, refuse } from "./lenient";
import { shown, world } from "./page";
const { script } = engine;
const varied = ["speedX", "speedY", "life", "randomSpeed", "rate", "speed", "randomOffset"];
const starting = [
    "life",
    "friction",
    "alpha",
    "alphaFade",
    "scale",
    "scaleFade",
    "rotationSpeed",
    "speedX",
    "speedY",
    "gravity",
];
/** For a burst, or for a second of an emitter. */
const mostAtOnce = 100_000;
let knownDefaults;
const defaults = () => (knownDefaults ??= script.defaultParticleOptions());
let source;
/** Gives what the system's `emit` makes of each particle that `run` has the engine start. */
function gather(system, run, optionsOf) {
    const from = (source ??= new script.LimnParticleSource(world().random.bits()));
    const [outer, all] = [from.onEmit, []];
    from.onEmit = (x, y, made) => void all.push(system.emit(x, y, optionsOf(made)));
    try {
        run(from);
    }
    finally {
        from.onEmit = outer;
    }
    live.add(system);
    return all;
}
const isFewEnough = (caller, count) => count <= mostAtOnce || !!refuse(caller, count, `at most ${mostAtOnce} particles`);
/** The same for a game's own options, of which the engine is given those that vary. */
function vary(caller, system, options, run) {
    const { randomLife, randomColor, colors, randomSpread } = (options = asObject(caller, options));
    const numbers = varied.map((name) => options[name] ?? defaults()[name]);
    if (!areNumbers(caller, numbers))
        return [];
    const given = {
        ...Object.fromEntries(varied.map((name, i) => [name, numbers[i]])),
        randomSpread,
        randomLife: randomLife === true,
    };
    const roll = (most) => source.random().next() * most;
    return gather(system, (from) => run(from, given), ({ speedX, speedY, life = 0 }) => ({
        ...options,
        speedX,
        speedY,
        life: typeof randomLife === "number" ? life + Math.floor(roll(randomLife + 1)) : life,
        color: (randomColor && Array.isArray(colors) ? colors[Math.floor(roll(colors.length))] : undefined) ??
            options.color,
    }));
}
/** In each tick gravity is added to speedY, friction multiplies both speeds, and it moves, turns and fades. */
export class Particle extends Component {
    /** @internal */
    static [engineClass] = script.LimnParticle;
    constructor(x, y, options = {}) {
        const usual = defaults();
        const { width, height, color, type } = (options = asObject("a particle", options));
        super(width ?? usual.width, height ?? usual.height, color ?? "white", x, y, type ?? "rect");
        const values = starting.map((name) => options[name] ?? usual[name]);
        areNumbers("a particle", values);
        values.forEach((value, i) => Reflect.set(Particle.prototype, starting[i], value, this));
    }
    /** One that a game keeps in a list of its own steps as it draws. */
    update(context) {
        if (!this.limner.added)
            this.limner.move();
        this.bUpdate(context);
    }
}
defineClass(Particle, "update");
for (const name of ["friction", "alphaFade", "scaleFade", "rotationSpeed"])
    defineMirrored(Particle, name);
defineMirrored(Particle, "life", "ticksLeft");
defineMirrored(Particle, "alpha", "opacity", "alpha");
defineMirrored(Particle, "scale", "magnification", "scale");
/** A steady source of particles. */
export class Emitter {
    x;
    y;
    options;
    #rate;
    /** The part of a particle that is due. */
    #owed = 0;
    /** @internal */
    constructor(system, x, y, options) {
        this.x = x;
        this.y = y;
        this.options = options;
        let active = true;
        Object.defineProperty(this, "active", {
            enumerable: true,
            get: () => active,
            set: (value) => live.add(system) && (active = value),
        });
    }
    /** Particles a second. */
    get rate() {
        return this.#rate ?? this.options?.rate ?? defaults().rate;
    }
    set rate(rate) {
        this.#rate = rate;
    }
    start() {
        this.active = true;
    }
    stop() {
        this.active = false;
    }
    setPosition(x, y) {
        this.x = x;
        this.y = y;
    }
    /** @internal */
    run(system) {
        if (!this.active)
            return;
        attempt("an emitter", [this.x, this.y, this.rate], (x, y, rate) => vary("an emitter", system, this.options, (from, given) => {
            if (isFewEnough("an emitter", rate))
                this.#owed = from.flow(x, y, { ...given, rate }, world().deltaTime, this.#owed);
        }));
    }
}
/** Those with work to do. One that the game drops is freed when its emitters have stopped and its particles died. */
const live = new Set();
/** Those that have been on the display, and so are dead once they are not. */
const shownOnce = new WeakSet();
function isDead(particle) {
    if (!isComponent(particle))
        return false;
    if (!particle.limner.added)
        return particle.limner.destroyed || shownOnce.has(particle);
    shownOnce.add(particle);
    return false;
}
export class ParticleSystem {
    display;
    scene;
    particles = [];
    emitters = [];
    /** The last tick in which the game called update(). */
    #updatedIn;
    /** A destroyed particle leaves it, so its count tells how many of `particles` have died. */
    #living = new engine.Group(world());
    /** The length of `particles` unless the game has changed it, and how many removals the scenes had had by then. */
    #known = { length: 0, removals: shown.removals };
    constructor(display, scene = 0) {
        const usual = shown.display;
        this.display = (display ?? usual)?.add
            ? (display ?? usual)
            : (refuse("new ParticleSystem()", display, "a Display") ?? usual);
        this.scene = scene;
    }
    /** One particle, with its top-left corner there. Bursts, emitters and presets all come through here. */
    emit(x, y, options = {}) {
        const particle = new Particle(x, y, options);
        this.particles.push(particle);
        this.#living.add(core(particle));
        ++this.#known.length;
        this.display?.add(particle, this.scene);
        if (this.display)
            shownOnce.add(particle);
        live.add(this);
        return particle;
    }
    burst(x, y, count, options = {}) {
        const run = (atX, atY, many) => isFewEnough("burst()", many)
            ? vary("burst()", this, options, (from, given) => from.burst(atX, atY, many, given))
            : [];
        return attempt("burst()", [x, y, count], run) ?? [];
    }
    createEmitter(x, y, options = {}) {
        const emitter = new Emitter(this, x, y, options);
        this.emitters.push(emitter);
        live.add(this);
        return emitter;
    }
    /** Runs the emitters, once a tick. Until a game first calls this, they run by themselves. */
    update() {
        const { frameNo } = world();
        if (this.#updatedIn !== frameNo)
            this.#runEmitters();
        this.#updatedIn = frameNo;
        if (this.particles.length > 0)
            live.add(this);
    }
    /** Ends all the particles, and removes the emitters. */
    clear() {
        for (const particle of this.particles.splice(0))
            particle.destroy();
        for (const emitter of this.emitters.splice(0))
            emitter.stop();
    }
    #runEmitters() {
        for (const emitter of this.emitters)
            emitter.run(this);
    }
    /** It looks no further than the last that has died, which is usually among the first. */
    #dropDead() {
        const { particles } = this;
        const isKnown = particles.length === this.#known.length && shown.removals === this.#known.removals;
        let dead = isKnown ? particles.length - this.#living.count : Infinity;
        let [kept, next] = [0, 0];
        for (; next < particles.length && dead > 0; ++next) {
            if (isDead(particles[next]))
                --dead;
            else
                particles[kept++] = particles[next];
        }
        particles.splice(kept, next - kept);
        if (!isKnown) {
            this.#living.clear();
            for (const particle of particles)
                if (isComponent(particle))
                    this.#living.add(core(particle));
        }
        this.#known = { length: particles.length, removals: shown.removals };
    }
    /** @internal */
    static runAll() {
        for (const system of live)
            if (system.#updatedIn === undefined && system.scene == shown.display?.scene)
                guarded(() => system.#runEmitters());
    }
    /** @internal */
    static dropDead() {
        for (const system of live) {
            system.#dropDead();
            const isIdle = system.#updatedIn !== undefined || !system.emitters.some((emitter) => emitter?.active);
            if (isIdle && system.particles.length === 0)
                live.delete(system);
        }
    }
}
function preset(name) {
    const caller = `move.particles.${name}()`;
    const optionsOf = (made) => ({
        ...made,
        color: String(made.color),
        colors: undefined,
    });
    return (system, x, y, count) => {
        if (typeof system?.emit !== "function")
            return refuse(caller, system, "a ParticleSystem") ?? [];
        const run = (atX, atY, many) => isFewEnough(caller, many ?? 0)
            ? gather(system, (from) => engine.move.particles[name](from, atX, atY, many), optionsOf)
            : [];
        return attempt(caller, count === undefined ? [x, y] : [x, y, count], run) ?? [];
    };
}
/** Ready-made effects, centred on x and y. */
export const presets = {
    explosion: preset("explosion"),
    smoke: (system, x, y) => preset("smoke")(system, x, y)[0],
    sparkle: preset("sparkle"),
    /** Streaks that start anywhere in the 800 pixels to the right of x. */
    rain: preset("rain"),
    blood: preset("blood"),
    magic: preset("magic"),
};
