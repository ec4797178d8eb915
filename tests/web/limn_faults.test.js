import { useGames } from "./support/games.js";

const { play } = useGames();

play("a wrong argument gives one message that names it, and the game goes on", async (t) => {
    t.start();
    const c = t.added(new Component(10, 10, "red"));
    const system = new ParticleSystem(display);
    const sprite = new AnimatedSprite("strip.png", 10, 10);
    Object.assign(display, { map: [[0]], tile: [] }).tileMap();
    const mistakes = {
        'display.add() was given "hero"': () => display.add("hero"),
        'display.start() was given "#game"': () => display.start(200, 100, "#game"),
        "0x-1": () => display.scale(0, -1),
        '"skyblu"': () => display.backgroundColor("skyblu"),
        sideways: () => display.lgradient("sideways", "red", "blue"),
        'new Component() was given "wide"': () => new Component("wide", 1),
        "Symbol(y)": () => new Component(1, 1, "red", 0, Symbol("y")),
        '"gren"': () => new Component(1, 1, "gren"),
        "crashWith() was given undefined": () => c.crashWith(),
        "update(ctx)": () => c.update(7),
        "setImage() was given 0": () => c.setImage(0),
        '"centre"': () => new Tctxt("9px", "Arial", "red", 0, 0, "centre"),
        '"huge Arial"': () => new Tctxt("huge"),
        'new Sprite() was given "ten"': () => new Sprite("strip.png", 10, 10, "ten"),
        '"tall"': () => new Sprite("strip.png", 10, "tall"),
        '"fly"': () => sprite.playAnimation("fly"),
        'move.backward() was given "fast"': () => move.backward(c, "fast"),
        "move.glideTo() was given null": () => move.glideTo(null, 1, 1, 1),
        '"middle"': () => move.position(c, "middle"),
        "camera.follow() was given null": () => display.camera.follow(null),
        "setZoom(0)": () => display.camera.setZoom(0),
        "a side of NaN": () => new TileMap(display, [[0]], [], Symbol(), 9).show(),
        "tileFace.show() was given 3": () => display.tileFace.show(3),
        "tile id 9": () => display.tileFace.add(9, 0, 0),
        "5, 6 is outside": () => display.tileFace.remove(5, 6),
        "new ParticleSystem() was given 1": () => new ParticleSystem(1),
        "burst() was given 1000000000": () => system.burst(0, 0, 1e9),
        "burst() was given null": () => system.burst(-50, 0, 1, null),
        'a particle was given "up"': () => system.emit(-50, 0, { speedY: "up" }),
        "move.particles.smoke() was given 4": () => move.particles.smoke(4, 5),
        '"bouncy"': () => Limner.tween(c, { x: 1 }, 1, { ease: "bouncy" }),
        "group.forEach() was given 2": () => new Limner.Group().forEach(2),
        'Limner.released() was given "Space"': () => Limner.released("Space"),
        '"vulkan"': () => (Limner.renderer = "vulkan"),
    };
    for (const [message, mistake] of Object.entries(mistakes)) {
        mistake();
        window.update = mistake;
        t.step(2);
        t.reported(message);
    }
    t.same((await t.look()).box("red"), [0, 0, 10, 10]);
});

play("an error in any of a game's functions is logged once, and the rest still run", async (t) => {
    t.start();
    const failing = (name) => () => {
        throw Error(name);
    };
    const group = new Limner.Group();
    Object.assign(group.spawn(1, 1, "red"), { move: failing("in move"), update: failing("in draw") });
    t.added(new Sprite("strip.png", 10, 10, 1, 1, 500)).playOnce(failing("in playOnce"));
    Limner.tween(new Component(), { x: 1 }, 0, { onDone: failing("in onDone") });
    Object.assign(new ParticleSystem(display), { emit: failing("in emit") }).createEmitter(0, 0, { rate: 60 });
    t.added(new Component(10, 10, "blue")).speedX = 1;
    const visit = failing("in forEach");
    window.update = () => group.forEach(visit);
    for (let i = 0; i < 5; ++i) t.step();
    t.reported("in move", "in draw", "in playOnce", "in onDone", "in emit", "in forEach");
    t.same((await t.look()).box("blue"), [5, 0, 10, 10]);
});

play("endless recursion through the engine ends at once, even where it branches", async (t) => {
    t.start();
    const group = new Limner.Group();
    for (let i = 0; i < 3; ++i) group.spawn(10, 10, "red").speedX = 1;
    const system = new ParticleSystem(display);
    system.emit = () => system.burst(0, 0, 3);
    const loop = () => group.forEach(loop);
    for (window.update of [loop, system.emit]) t.step();
    t.reported("call stack", "call each other");

    // The stack runs out in each part of these calls in turn, as the depth to start from varies.
    const dive = () => {
        const c = t.added(new Tctxt());
        c.setText("some words that are too long to be kept in place");
        move.glideX(c, 10, 5);
        group.forEachHit(c, () => {});
        c.destroy();
    };
    const climb = () => {
        try {
            climb();
        } catch {
            dive();
        }
    };
    window.update = climb;
    t.step(3);
    t.ok(t.messages.splice(0).every((message) => message.includes("call stack")));
    window.update = undefined;
    for (const { x } of comm) if (x instanceof Tctxt) x.destroy();
    t.step();
    t.same((await t.look()).box("red"), [6, 0, 10, 10]);
});
