import { useGames } from "./support/games.js";

const { play } = useGames(["--js-flags=--expose-gc", "--enable-precise-memory-info"]);
const ways = ["http"];

play(
    "memory is flat over 1,000,000 spawns and destroys",
    ({ start, step, same, ok }) => {
        start();
        class Bullet extends Component {
            speedY = 1;
        }
        const system = new ParticleSystem(display);
        const group = new Limner.Group();
        const rare = [
            () => new Bullet(2, 2, "red", -50),
            () => new Sprite("strip.png", 10, 10, 6, 1, -50),
            () => Object.assign(new Tctxt("9px", "Arial", "red", -900), { text: "a label that takes some memory" }),
            () => system.emit(-50, 0),
        ];
        let alive = [];
        window.update = () => {
            for (const each of alive) each.destroy();
            alive = Array.from({ length: 1000 }, (_, i) =>
                group.spawn(rare[i % 100]?.() ?? new Component(2, 2, "red", -50)),
            );
            move.glideX(alive[9], 9000, -60);
        };
        const measure = (ticks) => (step(ticks), window.gc(), [Limner.memory(), performance.memory.usedJSHeapSize]);
        const [[early, earlyHeap], [late, lateHeap]] = [measure(100), measure(900)];
        same(late.bytes, early.bytes);
        ok(late.components < 5000, `${late.components} components`);
        ok(lateHeap - earlyHeap < 2e6, `the heap grew by ${lateHeap - earlyHeap}`);
    },
    { ways },
);

play(
    "objects that a game drops are freed, and those that it has only added are not",
    async ({ start, added, step, same, until }) => {
        start();
        const uses = [
            () => {},
            (c) => added(c).destroy(),
            (c) => move.glideTo(c, 50, 1, 1),
            (c) => new Limner.Group().add(c),
            (c) => display.camera.follow(c),
            (c) => (c.update = () => c.limner),
            (c) => added(c, 5),
        ];
        const references = uses.map((use) => {
            const c = new Component();
            use(c);
            return new WeakRef(c);
        });
        const kept = () => references.map((each) => !!each.deref());
        const collect = () => window.gc({ type: "major", execution: "async" });
        await until(async () => (step(20), await collect(), kept().filter(Boolean).length === 1));
        same(kept(), [false, false, false, false, false, false, true]);
    },
    { ways },
);

play(
    "a particle system is freed once its emitters have stopped, and one that is kept can start again",
    async ({ start, step, ok, until }) => {
        start();
        const stopped = () => {
            const system = new ParticleSystem(display);
            system.createEmitter(0, 0, { rate: 100 }).stop();
            return system;
        };
        const [kept, dropped] = [stopped(), new WeakRef(stopped())];
        await until(async () => (step(), await window.gc({ type: "major", execution: "async" }), !dropped.deref()));
        kept.emitters[0].active = true;
        step(2);
        ok(kept.particles.length > 0);
    },
    { ways },
);

play(
    "a million objects that are made and dropped in one go take little memory",
    ({ ok }) => {
        const before = Limner.memory().bytes;
        for (let i = 0; i < 1e6; ++i) new Component();
        ok(Limner.memory().bytes - before < 4e6);
    },
    { ways },
);

play("an object that sat idle reads back and behaves as one that did not", async (t) => {
    t.start();
    const makers = [
        () => Object.assign(new Component("9", 9, "Teal", 1, 2), { physics: 1, gravity: 0.1, angle: 1, speedX: 2 }),
        () => Object.assign(new Component(16, 16, "quarters.png", 30, 0, "image"), { isCircle: true, radius: 4 }),
        () => Object.assign(new Component("20px", "serif", "red", 60, 20, "text"), { text: "Hi" }),
        () => Object.assign(new Tctxt(12, "Arial", "red", 90, 0, "right", true, "top", "blue", 3, 4), { text: "Yo" }),
        () => Object.assign(new Component(5, 5, "red", 0, 50), { move: () => ++window.moves }),
        () => new Particle(0, 70, { color: "red", alpha: 0.9, scale: 3, speedX: 1, rotationSpeed: 0.1 }),
        () => {
            const c = new Component(9, 9, "blue", 120, 0);
            Object.assign(c.limner, { alpha: 0.3, scale: 2, layer: 2, life: 50, collide: "bounce", stayFixed: true });
            return c;
        },
        ...[
            [1, 5],
            [5, 1],
        ].map((ends) => () => {
            const sprite = new AnimatedSprite("strip.png", 10, 10, 150, 10 * ends[0]);
            sprite.addAnimation("run", ...ends, 3);
            sprite.playAnimation("run");
            for (let i = 0; i < 5; ++i) sprite.updateAnimation();
            return sprite;
        }),
    ];
    const outcome = async (idleTicks) => {
        const all = makers.map((make) => make());
        await t.loaded();
        t.step(idleTicks);
        if (idleTicks) t.ok(Limner.memory().components < 3);
        window.moves = 0;
        for (const each of all) display.add(each);
        t.step(5);
        const extras = all.map(({ limner: { alpha, scale, layer, life, collide } }) => [
            alpha,
            scale,
            layer,
            life,
            collide,
        ]);
        const result = [JSON.parse(JSON.stringify(all)), extras, window.moves, (await t.look()).data.join()];
        for (const each of all) each.destroy();
        return result;
    };
    const [fresh, idle] = [await outcome(0), await outcome(60)];
    t.ok(idle.pop() === fresh.pop(), "the pictures differ");
    t.same(idle, fresh, 0);
});

play("fields stay true while the memory grows, and hidden objects may pile up", async (t) => {
    t.start();
    const first = t.added(new Component(10, 10, "red", 7, 8));
    const before = Limner.memory().bytes;
    while (Limner.memory().bytes === before)
        for (let i = 0; i < 5000; ++i) t.added(new Component(99, 99, "blue")).hide();
    first.x += 1;
    t.step();
    t.same([first.x, (await t.look()).box("red")], [8, [8, 8, 10, 10]]);
});
