import { useGames } from "./support/games.js";

const { play } = useGames();

play("follow centres the target or closes a tenth of the gap, inside the world", ({ start, step, same }) => {
    same(new Camera(), { x: 0, y: 0, worldWidth: 1000, worldHeight: 1000 });
    start();
    const camera = (display.camera = new Camera(1, 2, 500, 400));
    const after = (x, y, smooth) => (camera.follow(new Component(30, 30, "red", x, y), smooth), [camera.x, camera.y]);
    same(after(300, 200), [200, 150]);
    same(after(400, 100, true), [210, 140]);
    same(after(-50, 900), [0, 300]);
    camera.setZoom(2);
    same(after(900, 900), [400, 350]);

    display.camera = { x: 7, y: 8 };
    step();
    same([display.camera instanceof Camera, display.camera.x], [true, 7]);
});

play("a smooth follow over 500 pixels settles in the same time on any screen", ({ start, frame, same }) => {
    const times = [30, 60, 144].map((hertz) => {
        start();
        window.update = () => display.camera.follow({ x: 600, y: 0 }, true);
        let frames = 0;
        for (; display.camera.x < 499; ++frames) frame(1000 / hertz);
        display.stop();
        return frames / hertz;
    });
    same(times, [1, 1, 1], 0.04);
});

play("a followed target and fixed text hold their pixels between ticks, at zoom 3", async (t) => {
    t.start();
    const hero = t.added(new Component(8, 8, "red", 300, 300));
    const label = t.added(new Tctxt("12px", "Arial", "blue", 5, 5));
    label.setText("Score");
    window.update = (dt) => {
        hero.speedX = 37.3 * dt;
        display.camera.setZoom(3);
        display.camera.follow(hero);
        label.fixed();
    };
    t.step(3);
    t.same([label.x, label.y], [5 + display.camera.x, 5 + display.camera.y]);
    const first = await t.look();
    t.same(first.box("red"), [100, 50, 24, 24]);
    for (let frames = 0; frames < 12; ++frames) {
        t.frame(1000 / 144);
        const seen = await t.look();
        t.same([seen.box("red"), seen.box("blue", 128)], [first.box("red"), first.box("blue", 128)]);
    }
});

play("a shake offsets the view for 1/24 s, and leaves follow alone", async (t) => {
    t.start();
    const hero = t.added(new Component(20, 10, "red", 300, 300));
    window.update = () => display.camera.follow(hero);
    const boxes = [];
    const watch = async (ticks) => (t.step(ticks), boxes.push((await t.look()).box("red")));
    display.camera.shake(10, 5);
    await watch(2);
    t.same([display.camera.x, display.camera.y], [200, 250]);
    await watch(2);
    display.camera.shakeRotation(Math.PI / 2);
    await watch(2);
    await watch(2);
    const still = [100, 50, 20, 10];
    t.same(boxes, [[90, 45, 20, 10], still, [90, 50, 10, 20], still]);
});

play("only what the view shows is drawn, under zoom and rotation too", async (t) => {
    t.start();
    for (let i = 0; i < 1000; ++i) t.added(new Component(10, 10, "blue", 2000 + i, 0));
    t.added(new Component(10, 10, "red", 380, 0));
    t.added(new Component(200, 10, "lime", -50, 250)).angle = Math.PI / 2;
    let calls = 0;
    display.context.fillRect = function (...box) {
        ++calls;
        CanvasRenderingContext2D.prototype.fillRect.apply(this, box);
    };
    t.step();
    t.same(calls, 0);
    display.camera.setZoom(0.5);
    t.step();
    const seen = await t.look();
    t.same([calls, seen.box("red"), seen.box("lime")], [2, [190, 0, 5, 5], [23, 78, 4, 22]], 1);
});

play("a game's own methods on a camera are not the engine's", async (t) => {
    t.start();
    Object.assign(display.camera, { push: () => 1e9, pull: () => 1e9 });
    window.update = () => display.camera.follow({ x: 300, y: 200 });
    t.step();
    t.same([display.camera.x, display.camera.y], [200, 150]);
});
