import { useGames } from "./support/games.js";

const { play } = useGames(["--js-flags=--expose-gc", "--enable-precise-memory-info"]);
const ways = ["http"];

play(
    "memory is flat over 300,000 spawns and destroys",
    async ({ start, step, ok }) => {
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
        // The garbage collector frees components between a page's tasks, and so between real frames.
        const measure = async (ticks) => {
            for (let done = 0; done < ticks; done += 10) {
                step(10);
                await window.gc({ type: "major", execution: "async" });
                await new Promise((resolve) => setTimeout(resolve));
            }
            return [Limner.memory(), performance.memory.usedJSHeapSize];
        };
        const [[early, earlyHeap], [late, lateHeap]] = [await measure(100), await measure(200)];
        ok(late.bytes - early.bytes < 5e6, `the core grew by ${late.bytes - early.bytes}`);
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
