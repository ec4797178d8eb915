import { useGames } from "./support/games.js";

const { play } = useGames();

play(
    "a Particle has Limn's defaults, moves twice its speed a tick, and an option of 0 is 0",
    ({ start, step, same, ok }) => {
        start();
        const usual = new Particle(1, 2);
        ok(usual instanceof Component);
        same(usual, { x: 1, y: 2, width: 4, height: 4, color: "white", type: "rect", life: 60, speedX: 0, speedY: 0 });
        same(
            usual,
            { gravity: 0, friction: 0.98, alpha: 1, alphaFade: 0.02, scale: 1, scaleFade: 0, rotationSpeed: 0 },
            0,
        );

        const system = new ParticleSystem(display);
        const options = {
            speedX: 4,
            speedY: 2,
            gravity: 2,
            friction: 0.5,
            scaleFade: 0.25,
            rotationSpeed: 1,
            alphaFade: 0,
        };
        const particle = system.emit(10, 20, options);
        const stuck = system.emit(0, 0, { speedX: 9, friction: 0 });
        window.update = () => system.update();
        step();
        same(particle, { x: 14, y: 24, speedX: 2, speedY: 2, angle: 1, scale: 0.75, alpha: 1, life: 59 });
        same([stuck.x, system.particles], [0, [particle, stuck]]);
    },
);

play("particles die of age or of fading, seen or not, and clear ends them", ({ start, step, same }) => {
    start();
    const system = new ParticleSystem(display);
    system.emit(5000, 0, { life: 3 });
    system.emit(0, 0, { alphaFade: 0.2 });
    system.emit(0, 0);
    same(
        [1, 2, 3, 4, 5].map(() => (step(), system.particles.length)),
        [3, 3, 2, 2, 1],
    );
    system.clear();
    same([system.particles, comm], [[], []]);
});

play("particles are squares, circles or images, fade in any colour, and keep to their scene", async (t) => {
    t.start();
    const system = new ParticleSystem(display, 1);
    const look = { width: 20, height: 20, alphaFade: 0 };
    system.emit(0, 0, { ...look, color: "rgba(0, 0, 255, 0.8)", alphaFade: 0.5 });
    system.emit(20, 0, { ...look, color: "teal", type: "circle" });
    system.emit(40, 0, { ...look, color: "island.png", type: "image" });
    await t.loaded();
    t.step();
    t.same((await t.look()).count("white"), 200 * 100);
    display.scene = 1;
    t.step();
    const seen = await t.look();
    seen.row(10, 10, 20, "rgba(0, 0, 255, 0.4)", "teal", "lime");
    seen.row(21, 1, 20, "white", "magenta");
});

play("a burst spreads speeds, lives and colours, through a replaced emit", ({ start, same }) => {
    start();
    const system = new ParticleSystem(display);
    const range = (name) => [Math.min, Math.max].map((end) => end(...system.particles.map((each) => each[name])));
    const { emit } = system;
    system.emit = (x, y, options) => emit.call(system, x + 1, y, options);
    system.burst(5, 6, 2000, { speedY: 10, life: 100, randomLife: true, randomColor: true, colors: ["red", "blue"] });
    same(
        [system.particles.length, range("x"), range("speedX"), range("speedY")],
        [2000, [6, 6], [-1, 1], [9, 11]],
        0.05,
    );
    same(range("life"), [50, 150], 2);
    same([...new Set(system.particles.map(({ color }) => color))].sort(), ["blue", "red"]);
    system.clear();
    system.burst(0, 0, 9, { speedX: 3, randomSpeed: false });
    same(range("speedX"), [3, 3]);
});

play("an emitter keeps its rate whether or not the game calls update", ({ start, step, same, ok }) => {
    start();
    const system = new ParticleSystem(display);
    const made = [];
    system.emit = (x, y, options) => made.push({ x, y, speed: Math.hypot(options.speedX, options.speedY) });
    const emitter = system.createEmitter(0, 0, { randomSpread: true, randomOffset: 10 });
    const inSecond = () => (step(60), made.splice(0));
    same([system.emitters, emitter.active, inSecond().length], [[emitter], true, 10]);
    window.update = () => (system.update(), system.update());
    emitter.setPosition(100, 200);
    const later = inSecond();
    same(later, Array(10).fill({ speed: 2 }));
    same(later, Array(10).fill({ x: 100, y: 200 }), 5);
    ok(later[0].x !== later[1].x);
    emitter.stop();
    same([emitter.active, inSecond()], [false, []]);
    emitter.start();
    Object.assign(emitter.options, { rate: 120, speed: 7 });
    same(inSecond(), Array(120).fill({ speed: 7 }));
});

play("each preset has its number, shape and colour, goes its way, and dies", ({ start, step, same, rgb }) => {
    start();
    const { explosion, smoke, sparkle, rain, blood, magic } = move.particles;
    const presets = [
        [explosion, 30, "circle", "fall", ([r, g, b]) => r > g && g > b],
        [smoke, 1, "circle", "rise", ([r, g, b]) => r === g && g === b],
        [sparkle, 5, "circle", undefined, ([r, g, b]) => Math.min(r, g) > b],
        [rain, 1, "rect", "fall", ([r, g, b]) => b > Math.max(r, g)],
        [blood, 15, "circle", "fall", ([r, g, b]) => r > 10 * Math.max(g, b)],
        [magic, 20, "rect", "rise", ([, , b]) => b === 255],
    ];
    for (const [preset, count, type, way, hasColor] of presets) {
        const system = new ParticleSystem(display);
        let calls = 0;
        system.emit = (...values) => (++calls, ParticleSystem.prototype.emit.apply(system, values));
        preset(system, 100, 50);
        const all = [...system.particles];
        same([calls, all.every((each) => each.type === type && hasColor(rgb(each.color)))], [count, true]);
        step(way ? 80 : 20);
        same(system.particles, []);
        if (way) same([...new Set(all.map(({ speedY }) => (speedY > 0 ? "fall" : "rise")))], [way]);
    }
    const system = new ParticleSystem(display);
    rain(system, 0, 0, 1000);
    same(
        [Math.min, Math.max].map((end) => end(...system.particles.map(({ x }) => x))),
        [0, 800],
        20,
    );
});
