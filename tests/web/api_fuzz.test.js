// Calls each member that the generator made, with right and wrong values, on right and wrong objects.
import { useGames } from "./support/games.js";

const { play } = useGames(["--js-flags=--expose-gc"]);
/** LIMNER_FUZZ_SEEDS=200 tries that many. */
const seeds = Number(process.env.LIMNER_FUZZ_SEEDS ?? 3);

async function fuzz(t, seed) {
    const engine = await import(new URL("limner-engine.mjs", location));
    const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    const pick = (list) => list[Math.floor(random() * list.length)];
    const isFatal = (error) => /RuntimeError|unreachable|out of bounds|signature/.test(error?.stack ?? error);
    // No socket opens, whatever address a client is given.
    window.WebSocket = class extends EventTarget {
        close() {}
    };

    /** Each function, constructor and accessor of the module. */
    const members = [];
    /** These run for as long as they are asked to, or leave the page. */
    const unbounded = /^(constructor|run|ticks|until|playToEnd|test|reload|setReportHandler|screenshot)$/;
    (function collect(scope, type) {
        for (const name of Object.getOwnPropertyNames(scope)) {
            const access = Object.getOwnPropertyDescriptor(scope, name);
            if (unbounded.test(name)) continue;
            const { value } = access;
            const isClass = /^class\b/.test(typeof value === "function" && Function.prototype.toString.call(value));
            if (isClass) [value, value.prototype].forEach((each) => collect(each, value));
            else if (value?.constructor === Object) collect(value);
            if (typeof value === "function" || access.get)
                members.push({ name, isClass, type: scope === type?.prototype && type, scope, ...access });
        }
    })({ ...engine });

    let objects;
    function stock() {
        const { Image, net } = engine;
        const display = new engine.TestDisplay({ width: 32, height: 24 });
        const image = new Image(2, 2, new Uint8ClampedArray(16).fill(255));
        const [group, system] = [new engine.Group(display), new engine.ParticleSystem(display)];
        const map = new engine.TileMap(display, { tileWidth: 8, tileHeight: 8 }, ["red"], [[1, 0]]);
        const body = Object.assign(group.spawn(4, 4, "red"), { collide: "slide", speedX: 1 });
        objects = [
            ...[display, display.camera, display.canvas, display.fake, display.random, display.keys, display.mouse],
            ...[display.save, display.gamepads[0], display.picture(), image, group, map, map.at(0), system, body],
            ...[system.createEmitter(0, 0), new engine.Sound("absent.wav"), new engine.SoundManager()],
            ...[new engine.Sprite(image, 1, 1, 2, 1), new engine.AnimatedSprite(image, 1, 1), new engine.Tctxt("a")],
            ...[new net.Client(display, {}), net.shared(body), new engine.Font("9px serif"), body.color],
        ];
        return display;
    }

    let depth = 0;
    /** What a game's code may do whenever the engine runs it. */
    const meddle = () => (depth < 3 && [0, 1].forEach(() => attack(pick(members))), pick(objects));
    const usual = [0, 1, 2, 3, 8, 0.5, "red", "a", true, false, { x: 1, y: 2, width: 3, height: 4 }, meddle, {}];
    const strange = [
        ...[-1, -0, 1e-320, NaN, Infinity, -Infinity, 1e9, -1e9, 2 ** 31, 2 ** 53, 1e308, 10n, undefined, null],
        ...["", "\0\ud800", "__proto__", "x\n".repeat(99), "add", "block", "space", Symbol("s"), [], [[1]], [0, 0]],
        ...[Object.create(null), { valueOf: meddle }, new Proxy({}, { get: () => (meddle(), pick(usual)) })],
    ];
    const fields = ["x", "width", "life", "rate", "onDone", "font", "scene", "type", "frames", "first", "last"];
    function value() {
        const kind = random();
        if (kind < 0.5) return pick(usual);
        if (kind < 0.75) return pick(objects);
        if (kind < 0.92) return pick(strange);
        return kind < 0.96 ? [value(), value()] : { [pick(fields)]: value(), [pick(fields)]: value() };
    }

    const succeeded = new Set();
    function attack(member) {
        const { name, isClass, type, scope, value: method, get, set } = member;
        const right = type ? pick(objects.filter((each) => each instanceof type)) : scope;
        const self = random() < 0.95 ? right : value();
        const values = Array.from({ length: random() * 7 }, value);
        ++depth;
        try {
            if (set && random() < 0.6) set.call(self, value());
            const result = isClass ? new method(...values) : (get ?? method).apply(self, values);
            succeeded.add(member);
            if (result instanceof Promise) result.catch((error) => isFatal(error) && t.messages.push(error.stack));
            else if (typeof result === "object" && result && objects.length < 80) objects.push(result);
        } catch (error) {
            if (isFatal(error)) t.messages.push(`${type?.name}.${name}: ${error.stack}`);
        }
        --depth;
    }

    for (let round = 0; round < 40; ++round) {
        const display = stock();
        display.update = meddle;
        for (let i = 0; i < members.length; ++i) {
            attack(pick(members));
            if (i % 100 === 0) attack({ scope: display, name: "ticks", value: () => display.ticks() });
        }
        attack({ scope: display, name: "picture", value: () => display.picture() });
        if (round % 8 === 0) await window.gc({ type: "major", execution: "async" });
        t.same(t.messages.splice(0).filter(isFatal), []);
    }
    t.ok(succeeded.size > members.length * 0.6, `only ${succeeded.size} of ${members.length} members ever ran`);

    // A new game on the same module plays as it should.
    depth = 9;
    const display = new engine.TestDisplay({ width: 32, height: 24 });
    display.spawn(4, 4, "#123456").speedX = 2;
    display.ticks(10);
    t.same(
        [19, 20].map((x) => `${display.picture().at(x, 0)}`),
        ["#ffffff", "#123456"],
    );
    await t.loaded();
    t.same(t.messages.splice(0).filter(isFatal), []);
}

for (let seed = 1; seed <= seeds; ++seed)
    play(`no call traps or corrupts the module: seed ${seed}`, fuzz, { html: "", ways: ["http"], data: seed * 7919 });
