// What the binding adds to the core: how values, objects, functions and errors cross. The core has its own tests.
import { chromiumOnly } from "./support/browser.js";
import { useGames } from "./support/games.js";

const { play, put } = useGames(["--js-flags=--expose-gc"]);
const ways = ["http"];

play("fields, enums, colours and structs read back as they were written", ({ same }) => {
    const world = new Limner.World({ width: 100, height: 50, tickRate: 30 });
    same([world.width, world.height, world.deltaTime], [100, 50, 1 / 30]);
    const box = world.spawn(10, 20, "gold", 3, 4);
    Object.assign(box, { alpha: 0.5, blend: "add", layer: -3, flipX: true, solid: Limner.Solid.Block, speedX: 2 });
    world.step();
    same(box, { x: 5, alpha: 0.5, blend: "add", layer: -3, flipX: true, flipY: false, solid: "block" });
    same([`${box.color}`, box.center, typeof world.stateHash], ["#ffd700", { x: 10, y: 14 }, "bigint"]);
    world.camera.followOffset.x = 8;
    same(world.camera.followOffset, { x: 8, y: 0 });
});

play("added cameras follow, frame and fade, and are safe once removed", ({ same }) => {
    const world = new Limner.World({ width: 200, height: 100 });
    const [hero, rival] = [world.spawn(10, 10, "red", 300, 300), world.spawn(10, 10, "blue", 490, 300)];
    const right = world.addCamera({ x: 100, y: 0, width: 100, height: 100 });
    Object.assign(right, { lastLayer: 9, background: "navy" });
    right.viewport.width = 50;
    right.deadZone.x = 20;
    right.follow(hero);
    same([right.screen.width, right.toScreen(hero)], [50, { x: 135, y: 50 }]);

    world.camera.frame([hero, rival], { margin: 100 });
    same(world.camera.view, { x: 190, y: 200, width: 420, height: 210 }, 1e-9);
    world.camera.frame(world.spawned(), { margin: 0, maxZoom: 4 });
    world.camera.zoomTo(2);
    same(world.camera.view, { x: 350, y: 280, width: 100, height: 50 });

    const faded = [];
    right.shakeFor(100, 4);
    right.fade("white", 50, () => (faded.push(world.frameNo), world.removeCamera(right)));
    globalThis.gc?.();
    for (let i = 0; i < 6; ++i) world.step();
    right.flash();
    same([faded, right.lastLayer], [[3], 9]);
});

play("an unknown option is reported, and a wrong argument throws in the call's name", ({ same, ok, reported }) => {
    const world = new Limner.World({ widht: 100 });
    reported("widht");
    const box = world.spawn(10, 10, "red");
    for (const [wrong, words] of [
        [() => world.add(7), /World\.add.*7.*Component/],
        [() => (box.blend = "ad"), /Component\.blend.*"ad".*add/],
        [() => (box.x = "left"), /Component\.x.*"left".*number/],
        [() => world.tween(box, { colour: 1 }, 100), /tween.*"colour"/],
    ]) {
        try {
            wrong();
            ok(false, `${wrong} did not throw`);
        } catch (error) {
            ok(error instanceof TypeError && words.test(error.message), error.message);
        }
    }
    same([box.x, box.blend, world.count], [0, "normal", 1]);
});

play("a light is a component that its carrier moves and ends", ({ same, ok }) => {
    const world = new Limner.World();
    const hero = world.spawn(10, 20, "cyan", 30, 40);
    const torch = world.addLight(hero, 90, "orange");
    const lamp = world.addLight({ x: 5, y: 6 });
    ok(torch instanceof Limner.Light && torch.carrier === hero && lamp.carrier === null);
    world.lighting.ambient = "navy";
    torch.offset.x = 3;
    hero.speedX = 2;
    world.tween(lamp, { radius: 10 }, 1);
    world.step();
    same(torch, { x: 40, y: 50, radius: 90, shadows: true });
    same([`${torch.color}`, `${world.lighting.ambient}`, lamp.x, lamp.radius], ["#ffa500", "#000080", 5, 10]);
    hero.destroy();
    world.step();
    same([torch.destroyed, lamp.destroyed], [true, false]);
});

play("queries and callbacks give back the game's own objects", ({ same, ok }) => {
    const world = new Limner.World();
    class Wall extends Limner.Component {
        solid = "block";
        hits = 0;
    }
    const wall = world.spawn(Wall, 10, 100, "gray", 50, 0);
    const ball = Object.assign(world.spawn(4, 4, "red", 0, 10), { speedX: 10, collide: "slide" });
    ball.onHitSolid = (_, hit) => ++hit.component.hits;
    for (let i = 0; i < 5; ++i) world.step();
    same([ball.x, wall.hits], [46, 1], 0.01);
    ok(world.rayCast({ x: 0, y: 50 }, { x: 99, y: 50 }).component === wall);
    same(world.rayCast({ x: 0, y: 50 }, { x: 9, y: 50 }), null);
    ok([...world.spawned(Wall)][0] === wall);
});

play("timers and tweens count ticks, and an exception in one is logged once", ({ same, reported }) => {
    const world = new Limner.World();
    const box = world.spawn(1, 1, "red");
    const log = [];
    const timer = world.every(100, () => log.push(world.frameNo));
    world.after(250, () => world.cancel(timer));
    world.every(50, () => window.absent());
    world.tween(box, { x: 60, alpha: 0 }, 500, { onDone: () => log.push("arrived") });
    for (let i = 0; i < 40; ++i) world.step();
    same([log.length, log[1] - log[0], log[2], box.x, box.alpha], [3, 6, "arrived", 60, 0]);
    reported("absent");
});

play("keys have names, and touches have ids", ({ same }) => {
    const display = new Limner.TestDisplay();
    const seen = [];
    display.update = () => seen.push([display.keys.right, display.keys.pressed("right"), display.touches.length]);
    display.hold("right");
    display.ticks(2);
    for (const id of [1, 2]) display.send({ type: "touchChange", id, at: { x: id, y: 5 }, down: true });
    display.release("right");
    display.ticks();
    same(seen, [
        [true, true, 0],
        [true, false, 0],
        [false, false, 2],
    ]);
    same(display.touches[1], { id: 2, x: 2, y: 5 });
});

put(
    "level.tmj",
    JSON.stringify({
        ...{ orientation: "orthogonal", width: 1, height: 1, tilewidth: 8, tileheight: 8 },
        tilesets: [{ firstgid: 1, tilewidth: 8, tileheight: 8, image: "quarters.png" }],
        layers: [{ type: "tilelayer", name: "ground", width: 1, height: 1, data: [1] }],
        properties: [
            { name: "lives", type: "int", value: 3 },
            { name: "dark", type: "bool", value: false },
        ],
    }),
);
play(
    "a map belongs to its scene and keeps its properties' types, and a file that fails rejects",
    async ({ same, ok }) => {
        const display = new Limner.TestDisplay({ width: 16, height: 16 });
        const map = await display.loadMap("level.tmj", 1);
        same(map.properties, { lives: 3, dark: false });
        const corner = (scene) => ((display.scene = scene), display.ticks(), `${display.picture().at(4, 4)}`);
        same([corner(0), corner(1)], ["#ffffff", "#ff0000"]);
        for (const name of ["loadMap", "loadSheet", "loadImage"]) {
            const error = await display[name]("absent.json").catch((cause) => cause);
            ok(error instanceof Error && error.message.includes('"absent.json"'), `${name}: ${error}`);
        }
        window.testing.messages.length = 0;
    },
    { ways },
);

play(
    "what the engine uses outlives the game's variables, and the rest is freed with its image",
    async ({ same, ok }) => {
        const display = new Limner.TestDisplay({ width: 8, height: 8 });
        display.spawn(8, 8, "lime").note = "kept";
        const canvas = Object.assign(document.createElement("canvas"), { width: 512, height: 512 });
        const level = async () => {
            display.spawn(8, 8, Limner.imageFrom(canvas)).destroy();
            display.ticks(4);
            await window.gc({ type: "major", execution: "async" });
            await new Promise((resolve) => setTimeout(resolve));
        };
        for (let i = 0; i < 30; ++i) await level();
        const before = Limner.memory().bytes;
        for (let i = 0; i < 60; ++i) await level();
        ok(Limner.memory().bytes - before < 2e7, `60 MB of images left ${Limner.memory().bytes - before} bytes`);
        same(
            [...display.spawned()].map(({ note }) => note),
            ["kept"],
        );
    },
    { ways, skip: chromiumOnly("a way to collect garbage") },
);

play("a wrong or missing argument never picks a shorter overload, or starts half a tween", ({ same, ok }) => {
    const { Component, Image, Sprite, World } = Limner;
    const world = new World();
    const box = world.spawn(10, 10, "red");
    for (const [wrong, words] of [
        [() => new Component("32", 32, "red"), '"32" for argument 1'],
        [() => world.spawn(new Image("white.png"), 9, 9), "an Image"],
        [() => box.hitBottom("300"), '"300"'],
        [() => new Sprite("strip.png"), "undefined for argument 2"],
        [() => world.after(10, undefined), "expected a function"],
        [() => world.add(Promise.resolve()), "needs await"],
        [() => world.tween(box, { x: 1 }), "World.tween() was given undefined"],
        [() => world.tween(box, { x: 50, hp: 1 }, 1), '"hp"'],
        [() => Limner.imageFrom(document.createElement("img")), "has loaded"],
    ]) {
        let message = "no error";
        try {
            wrong();
        } catch (error) {
            message = error.message;
        }
        ok(message.includes(words), `${wrong}: ${message}`);
    }
    world.step();
    same([box.x, world.count, world.constructor.name], [0, 1, "World"]);
});

play("a copy runs its handlers for itself, and a subclass's fields count without a callback", ({ same }) => {
    const world = new Limner.World();
    class Walker extends Limner.Component {
        constructor() {
            super(5, 5, "red");
            world.add(this);
        }
    }
    class Runner extends Walker {
        speedX = 2;
    }
    const [runner, original] = [new Runner(), world.spawn(5, 5, "red")];
    original.onMove = function () {
        ++this.y;
    };
    const copy = Limner.move.stamp(original);
    world.add(copy);
    for (let i = 0; i < 3; ++i) world.step();
    same([runner.x, original.y, copy.y], [6, 3, 3]);
});

play("an emitter that was removed is never mistaken for a new one", ({ same, ok }) => {
    const system = new Limner.ParticleSystem(new Limner.World());
    const old = system.createEmitter(1, 1);
    system.remove(old);
    const fresh = system.createEmitter(2, 2);
    try {
        old.stop();
    } catch (error) {
        ok(error.message.includes("has not been removed"), error.message);
    }
    same([fresh === old, fresh.active], [false, true]);
});

play("a loop over a group skips newcomers, and whatever has left before its turn", ({ same }) => {
    const world = new Limner.World();
    const visited = (change) => {
        const group = new Limner.Group(world);
        const all = [0, 1, 2, 3].map((x) => group.spawn(1, 1, "red", x));
        const seen = [];
        for (const each of group) if (seen.push(each.x) === 2) change(group, all);
        return seen.join("");
    };
    same(
        [
            visited((_, all) => all[1].destroy()),
            visited((_, all) => all[2].destroy()),
            visited((group, all) => (group.remove(all[3]), group.spawn(1, 1, "red", 9))),
            visited((group, all) => (group.remove(all[2]), group.add(new Limner.Component()))),
            visited((group) => group.clear()),
        ],
        ["0123", "013", "012", "013", "01"],
    );
});
