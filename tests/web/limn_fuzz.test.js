import { useGames } from "./support/games.js";

const { play } = useGames();
/** LIMNER_FUZZ_SEEDS=200 tries that many. */
const seeds = Number(process.env.LIMNER_FUZZ_SEEDS ?? 3);

const map = `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="quarters.png"/></tileset>
    <layer name="a" width="2" height="1"><data encoding="csv">1,2</data></layer>
    <objectgroup><object id="1" gid="3" y="30" width="8" height="8"/></objectgroup></map>`;

async function fuzz(t, { seed, map }) {
    const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    const pick = (list) => list[Math.floor(random() * list.length)];
    const isFatal = (error) => /RuntimeError|unreachable|out of bounds|signature/.test(error?.stack ?? error);

    t.start(64, 48);
    const { canvas, context } = display;
    const fill = () => [
        t.added(new Component(9, 9, "red")),
        new Component(9, 9, "quarters.png", 5, 5, "image"),
        t.added(new Component("9px", "Arial", "red", 0, 9, "text")),
        t.added(Object.assign(new Tctxt(), { text: "abc" })),
        t.added(new Sprite("strip.png", 10, 10, 6, 1)),
        t.added(new AnimatedSprite("strip.png", 10, 10)),
        t.added(new Particle(3, 3)),
        new (class extends Component {
            x = 3;
        })(4, 4, "blue"),
    ];
    Object.assign(display, {
        map: [
            [1, 0],
            [0, 1],
        ],
        tile: [new Component(1, 1, "gray")],
    }).tileMap();
    display.tileFace.show();
    const [system, group, tiled] = [new ParticleSystem(), new Limner.Group(), await Limner.loadMap("m", { m: map })];
    const components = fill();
    const extras = components.map((c) => c.limner);
    Object.assign(extras[0], { collide: "slide" });
    Object.assign(extras[4], { solid: "block" });
    const owners = [
        ...[display, fake, display.camera, fake.camera, display.tileFace, display.tileFace.rTile(0, 0), group, tiled],
        ...[system, system.createEmitter(0, 0), Limner, Limner.gamepads[0], move, move.particles, state],
        ...[(window.soundManager = new SoundManager()), new Sound("m"), move.sound],
        ...components,
        ...extras,
    ];
    const members = owners.flatMap((owner) => {
        const found = [];
        for (let at = owner; at !== Object.prototype; at = Object.getPrototypeOf(at))
            for (const [name, access] of Object.entries(Object.getOwnPropertyDescriptors(at)))
                if (!/^(constructor|fullScreen|canvas|context|loadMap)$/.test(name))
                    found.push({ owner, name, ...access });
        return found;
    });
    const classes = [Camera, Component, Sprite, AnimatedSprite, Tctxt, Tile, TileMap, Particle, ParticleSystem];

    let depth = 0;
    /** What the game's code may do whenever the engine runs it: call the engine, and have idle objects ended. */
    function meddle() {
        if (depth > 2) return 1;
        pick(components).destroy?.call?.(pick(components));
        attack();
        if (random() < 0.05) for (let i = 0; i < 1500; ++i) new Component();
        return 1;
    }
    const numbers = [0, 1, 2, -1, 0.5, 7, 40, -0, 1e-320, NaN, Infinity, -Infinity, 1e9, -1e9, 2 ** 31, 2 ** 53, 1e308];
    const others = [
        ...[
            undefined,
            null,
            true,
            false,
            "",
            "3",
            "red",
            "top",
            "image",
            "text",
            "circle",
            "block",
            "bounce",
            "a",
            "gl",
        ],
        ...["\0\ud800", "__proto__", "x\n".repeat(99), Symbol("s"), 10n, [], [0, 0], [[1]], {}, Object.create(null)],
        ...[meddle, { valueOf: meddle, toString: () => `${meddle()}` }, context, canvas],
        new Proxy({}, { get: (_, key) => (typeof key === "string" ? (meddle(), pick(numbers)) : undefined) }),
    ];
    const options = ["x", "y", "width", "life", "rate", "scale", "speedX", "alpha", "onDone", "colors", "randomColor"];
    function value() {
        const kind = random();
        if (kind < 0.5) return pick(numbers);
        if (kind < 0.8) return pick(others);
        return kind < 0.95 ? pick(owners) : { [pick(options)]: value(), [pick(options)]: value() };
    }

    function attack() {
        const { owner, name, value: method, get, set } = pick(members);
        const self = random() < 0.9 ? owner : value();
        const values = Array.from({ length: random() * 7 }, value);
        if (random() < 0.5) values[0] = pick(owner === move.particles ? [system] : components);
        ++depth;
        try {
            if (random() < 0.03) group.spawn(new (pick(classes))(...values));
            else if (typeof method === "function" && random() < 0.98) method.apply(self, values);
            else if (set) (set.call(self, value()), get.call(self));
            else if (get) get.call(self);
            else if (/^(update|move|emit)$/.test(name)) owner[name] = meddle;
            else if (typeof method !== "function") {
                owner[name] = value();
                if (typeof method === "object") repairs.push(() => (owner[name] = method));
            }
        } catch (error) {
            if (isFatal(error)) t.messages.push(`${name}: ${error.stack}`);
        }
        --depth;
    }

    const repairs = [];
    const { prototype } = Display;
    const repair = () => {
        for (const each of repairs.splice(0)) each();
        Object.assign(display, { onUpdate: undefined, scene: 0, deltaTime: 1 / 60 });
        Limner.renderer = pick(["auto", "cpu", "canvas", "gl"]);
        prototype.start.call(display, 64, 48);
    };
    const burst = () => {
        for (let i = 0; i < 25; ++i) attack();
    };
    window.update = burst;
    for (let round = 0; round < 300; ++round) {
        burst();
        repair();
        if (round % 30 === 0) components.splice(0, 8, ...fill().map((c, i) => (i % 2 ? c : components[i])));
        try {
            display.add(pick(components));
            t.step();
        } catch (error) {
            t.messages.push(`a frame: ${error.stack}`);
        }
        t.same(t.messages.splice(0).filter(isFatal), []);
    }

    // A new game on the same module plays as it should.
    window.update = undefined;
    depth = 9;
    repair();
    for (const { x } of [...comm, ...commp]) Component.prototype.destroy.call(x);
    display.stop();
    t.start(64, 48);
    display.scene = "after";
    const ball = Object.assign(t.added(new Component(8, 8, "#123456"), "after"), { speedX: 2 });
    ball.limner.layer = 32767;
    t.step(10);
    t.same((await t.look()).box("#123456", 0), [20, 0, 8, 8]);
    await t.loaded();
    t.same(t.messages.splice(0).filter(isFatal), []);
}

for (let seed = 1; seed <= seeds; ++seed) {
    const html = `<body><script>Math.random = () => ${seed / 1e4}</script><script src="limner.js"></script>`;
    const options = { html, ways: ["http"], data: { seed: seed * 7919, map } };
    play(`no wrong value, receiver or re-entry traps or hangs the module: seed ${seed}`, fuzz, options);
}
