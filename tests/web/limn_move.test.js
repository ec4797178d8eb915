import { useGames } from "./support/games.js";

const { play } = useGames();

play("move turns, aims and drives an object that was never added, and state reads it", ({ same }) => {
    const c = Object.assign(new Component(10, 20, "red", 1, 2), { changeAngle: false });
    move.turnLeft(c, Math.PI);
    move.turnRight(c, Math.PI / 2);
    move.forward(c, 3);
    same(
        [state.Angle(c), state.changeAngle(c), state.physics(c), c.speedX, c.speedY],
        [Math.PI / 2, true, false, 0, 3],
    );
    move.circle(c, 90);
    move.backward(c, 2);
    same(c, { angle: Math.PI, physics: true, speedX: 2, speedY: 0 });
    move.pointTo(c, 11, 12);
    same(c.angle, Math.PI / 4);

    move.teleport(c, 5, 6);
    same(state.pos(c), "5,6");
    move.setX(c, 3);
    move.setY(c, 4);
    same([state.rect(c), state.distance(c, new Component(99, 99))], [[3, 4, 10, 20], 5]);

    move.accelerate(c, 5, -5);
    same([c.speedX, c.speedY], [7, -5]);
    move.accelerate(c, 5, -5, 8, 6);
    same([c.speedX, c.speedY], [8, -6]);
    move.decelerate(c, 3, 7);
    same([c.speedX, c.speedY], [5, 0]);
});

play("position, bound and boundTo go by the canvas and by limits, of which 0 is one", ({ start, same }) => {
    start();
    const c = Object.assign(new Component(20, 10), { speedX: 1, speedY: 1 });
    const after = (call, ...values) => (call(c, ...values), state.pos(c));
    same(
        ["top", "bottom", "left", "right"].map((side) => after(move.position, side, 5)),
        ["90,5", "90,85", "5,45", "175,45"],
    );
    same([after(move.position, "center"), c.speedX, c.speedY], ["90,45", 0, 0]);
    move.teleport(c, 500, -500);
    same(after(move.bound), "180,0");
    move.teleport(c, -5, 500);
    same(after(move.boundTo, false, false, false, 300), "-5,300");
    same(after(move.boundTo, 0, 50, false, 0), "0,0");
});

play("hitObject lands an object on another and bounces it", ({ same }) => {
    const floor = new Component(100, 10, "red", 0, 50);
    const c = Object.assign(new Component(10, 10, "red", 200, 45), { gravitySpeed: 5 });
    move.hitObject(c, floor);
    same(c, { physics: true, y: 45 });
    c.x = 10;
    move.hitObject(c, floor);
    same(c, { y: 40, gravitySpeed: -3 });
});

play("a glide eases out and ends exactly, and a later one wins", ({ start, added, step, same }) => {
    start();
    const [c, loose] = [added(new Component()), new Component()];
    c.speedX = 3;
    move.glideTo(c, 1000, 80, 800);
    move.glideX(loose, 500, 0.3);
    step(30);
    same([c.x, c.y, loose.x], [70, 700, 0.3]);
    move.glideY(c, 100, -1);
    step(40);
    same([c.x, c.y, c.speedX, c.speedY], [80, -1, 0, 0], 0);
});

play(
    "project moves twice its speed a tick as Limn does, bounces and rests on the ground",
    ({ start, added, step, same, ok }) => {
        start();
        const [up, low] = [0, 1].map(() => added(new Component(10, 10, "red", 0, 40)));
        move.project(up, 5, 90, 0.5);
        move.project(low, 2, 0, 0.5, 60);
        step();
        same([up.x, up.y, low.x, low.y], [0, 31, 4, 41]);
        let bounces = 0;
        window.update = () => (bounces += up.y === 90 && up.speedY < 0);
        step(300);
        ok(bounces > 1);
        same([up.y, up.speedY, low.y, low.speedX], [90, 0, 50, 0]);
    },
);

play("a stamp is a copy that is not yet added, and a dot lasts for its tick", async (t) => {
    t.start();
    const originals = [
        new Component(10, 10, "blue"),
        new Sprite("strip.png", 10, 10, 1, 1, 20, 0),
        Object.assign(new Tctxt("8px", "Arial", "red", 40, 0, "left", false, "top", "teal", 0, 4), { text: "    " }),
    ];
    originals[0].mine = 7;
    const stamps = originals.map(move.stamp);
    originals[0].x = 99;
    t.same([stamps[0].mine, stamps[0].x, stamps[1] instanceof Sprite, comm], [7, 0, true, []]);
    for (const stamp of stamps) display.add(stamp);
    await t.loaded();
    window.update = () => move.dot(new Component(50, 50, "lime", 65, 5));
    t.step();
    (await t.look()).row(5, 5, 20, "blue", "red", "teal", "lime");
    window.update = () => stamps.forEach(move.clearStamp);
    t.step();
    t.same((await t.look()).count("white"), 200 * 100);
});

play("a stamp has the fields that Limner adds, but is never hidden", ({ start, same }) => {
    start();
    const fields = { alpha: 0.5, scale: 2, layer: 3, life: 9, solid: "oneWay", collide: "bounce", flipX: true };
    const original = new Component();
    Object.assign(original.limner, fields).hidden = true;
    same(move.stamp(original).limner, { ...fields, hidden: false });
});

play("a stamp of an AnimatedSprite goes on with its clip", ({ start, added, step, same }) => {
    start();
    const hero = new AnimatedSprite("strip.png", 10, 10);
    hero.addAnimation("back", 5, 3, 1);
    hero.playAnimation("back");
    const stamp = added(move.stamp(hero));
    same(Array.from({ length: 5 }, () => (step(), stamp.currentFrame)).join(""), "54354");
});

play("a tween's onDone runs once, when all its fields have arrived", ({ start, added, step, same }) => {
    start();
    const c = added(new Component());
    const seen = [];
    Limner.tween(c, { x: 60, y: 30, alpha: 0 }, 100, { ease: "linear", onDone: (it) => seen.push(state.pos(it)) });
    step(3);
    same([c.x, c.y, c.limner.alpha], [30, 15, 0.5]);
    step(10);
    Limner.tween(c, { scale: 2 }, 100, { onDone: () => seen.push("cancelled") });
    c.limner.cancelTweens();
    step(10);
    same([seen, c.limner.scale], [["60,30"], 1]);
});
