import { useGames } from "./support/games.js";

const { play } = useGames();
const renderers = ["canvas", "cpu", "gl", "auto"];
/** Those whose images the page may read. */
const served = ["http"];

play(
    "a frame shows bgComm, tiles, the static layer, update's drawing and the scene, bottom to top",
    async (t, renderers) => {
        t.start(80, 10);
        const band = (color, x) => new Component(80 - x, 10, color, x, 0);
        fake.context.fillStyle = "black";
        fake.context.fillRect(0, 0, 80, 10);
        fake.bgComm = band("red", 10);
        fake.add(band("blue", 30));
        display.tile = [band("lime", 0)];
        display.map = [[0, 1, 1, 1]];
        display.tileMap();
        display.tileFace.show();
        t.added(band("cyan", 50));
        t.added(new Component()).update = (ctx) => ((ctx.fillStyle = "magenta"), ctx.fillRect(60, 0, 20, 10));
        t.added(new Component(10, 10, "island.png", 70, 0, "image"));
        window.update = () => {
            display.context.fillStyle = "yellow";
            display.context.fillRect(40, 0, 40, 10);
        };
        await t.loaded();
        for (Limner.renderer of renderers) {
            t.step();
            (await t.look()).row(5, 5, 10, "black", "red", "lime", "blue", "yellow", "cyan", "magenta", "lime");
        }
    },
    { data: renderers },
);

play("the context is in world coordinates, takes any call, and keeps its state to itself", async (t) => {
    t.start();
    t.added(new Component(10, 10, "blue", 130, 50));
    fake.add(new Component(10, 10, "teal", 140, 50));
    const { context } = display;
    window.update = () => {
        Object.assign(display.camera, { x: 100, y: 50 }).setZoom(2);
        Object.assign(context, { fillStyle: "red", globalAlpha: 0.5 });
        context.beginPath();
        context.arc(105, 55, 5, 0, 7);
        context.fill();
        context.save();
        context.resetTransform();
        context.fillRect(20, 0, 40, 20);
        context.restore();
        context.rotate(1);
    };
    t.step(3);
    const pink = "rgba(255, 0, 0, 0.5)";
    (await t.look()).row(10, 10, 20, pink, pink, pink, "blue", "teal");
    window.update = undefined;
    t.step();
    (await t.look()).row(10, 10, 20, "white", "white", "white", "blue", "teal");
});

play("a replaced update runs once a tick, out of view too, however it was replaced", async (t) => {
    t.start();
    const calls = [0, 0, 0, 0, 0];
    class Method extends Component {
        update(ctx) {
            ++calls[0];
            super.update(ctx);
            ctx.fillStyle = "lime";
            ctx.fillRect(this.x + 10, this.y, 10, 10);
        }
    }
    class Field extends Sprite {
        update = () => ++calls[1];
    }
    t.added(new Method(20, 10, "red"));
    t.added(new Field("strip.png", 10, 10));
    t.added(new Component(1, 1, "red", 9000, 9000)).update = () => ++calls[2];
    t.added({ update: () => ++calls[3] });
    t.added(new Tctxt());
    Tctxt.prototype.update = () => ++calls[4];
    t.step();
    for (const ms of [1, 1, 100, 1]) t.frame(ms);
    t.same(calls, Array(5).fill(display.frameNo));
    (await t.look()).row(5, 5, 10, "red", "lime");
});

play("text and a replaced update are drawn once in the frame that finds the layers out of order", async (t) => {
    t.start();
    let calls = 0;
    t.added(new Component(10, 10, "red")).limner.layer = 1;
    Object.assign(t.added(new Component()), { update: () => ++calls }).limner.layer = 1;
    t.added(new Tctxt("8px", "Arial", "red", 10, 0, "left", false, "top", "lime")).setText("    ");
    t.step();
    t.same(calls, 1);
    (await t.look()).row(5, 5, 10, "red", "lime");
});

play("update(ctx) draws an object that was never added, on any context", async (t) => {
    t.start();
    const box = new Component(10, 10, "red");
    const text = Object.assign(new Tctxt("8px", "Arial", "red", 10, 0, "left", false, "top", "lime"), { text: "    " });
    const aside = document.createElement("canvas").getContext("2d");
    new Component(10, 10, "blue").update(aside);
    window.update = () => {
        for (const each of [box, text]) each.update(display.context);
        display.context.drawImage(aside.canvas, 20, 0);
    };
    t.step();
    (await t.look()).row(5, 5, 10, "red", "lime", "blue");
});

play("long runs skip Canvas 2D, and what lies between them keeps its place", async (t) => {
    t.start(80, 10);
    const run = (color, x) => Array.from({ length: 500 }, () => t.added(new Component(80 - x, 10, color, x, 0)));
    run("red", 0);
    t.added(new Component(70, 10, "white.png", 10, 0, "image")); // which a file: page may not read
    run("blue", 20);
    t.added(new Component()).update = (ctx) => ((ctx.fillStyle = "lime"), ctx.fillRect(30, 0, 50, 10));
    run("teal", 40);
    t.added(new Tctxt("20px", "Arial", "red", 50, 0, "left", false, "top", "yellow")).setText("      ");
    run("cyan", 60);
    let fills = 0;
    display.context.fillRect = function (...box) {
        ++fills;
        CanvasRenderingContext2D.prototype.fillRect.apply(this, box);
    };
    await t.loaded();
    t.step();
    t.same(fills, 2);
    (await t.look()).row(5, 5, 10, "red", "white", "blue", "lime", "teal", "yellow", "cyan");
});

play(
    "all the renderers show the same picture",
    async (t, renderers) => {
        t.start(240, 160);
        let seed = 1;
        const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
        const looks = [["red"], ["rgba(0, 99, 255, 0.4)"], ["gold", "circle"], ["quarters.png", "image"]];
        for (let i = 0; i < 300; ++i) {
            const [color, type] = looks[i % 4];
            const side = i % 5 ? 16 : 32;
            const c = t.added(
                new Component(side, side, color, (random() * 250 - 10) | 0, (random() * 170 - 10) | 0, type),
            );
            c.angle = i % 3 ? 0 : random() * 6;
            Object.assign(c.limner, { alpha: i % 7 ? 1 : 0.5, flipX: i % 11 === 0 });
        }
        await t.loaded();
        const pictures = [];
        for (Limner.renderer of renderers) (t.step(), pictures.push((await t.look()).data));
        for (const [i, picture] of pictures.entries()) {
            const gaps = picture.map((value, at) => Math.abs(value - pictures[1][at]));
            const mean = gaps.reduce((sum, gap) => sum + gap) / gaps.length;
            const far = gaps.filter((gap) => gap > 64).length / gaps.length;
            t.ok(mean < 1 && far < 0.001, `${renderers[i]} is off cpu by ${mean}, and far off in ${far}`);
        }
        t.ok((await t.look()).count("white") < 240 * 160 * 0.3);
    },
    { data: renderers, ways: served },
);

play(
    "tiles and a sheet's frames show no seam and no neighbour, at any zoom and pan",
    async (t, renderers) => {
        t.start(100, 60);
        for (let i = 0; i < 200; ++i) {
            const sprite = new Sprite("strip.png", 10, 10, 6, 1, (i % 20) * 40, ((i / 20) | 0) * 40);
            t.added(Object.assign(sprite, { currentFrame: 1, paused: true }));
        }
        Object.assign(display, { map: Array(40).fill(Array(40).fill(1)), mapWidth: 650, mapHeight: 650 });
        display.tile = [new Component(1, 1, "lime")];
        display.tileMap();
        display.tileFace.show();
        display.tileFace.rTile(3, 3);
        await t.loaded();
        for (Limner.renderer of renderers) {
            for (const zoom of [0.3, 1.37, 3]) {
                Object.assign(display.camera, { x: 31 + zoom * 1.7, y: 33 + zoom }).setZoom(zoom);
                t.step();
                t.same([Limner.renderer, zoom, (await t.look()).count("lime", 2)], [Limner.renderer, zoom, 100 * 60]);
            }
        }
    },
    { data: renderers, ways: served },
);

play(
    "half alpha leaves an opaque target opaque, and a turned white sprite has no dark fringe",
    async (t, renderers) => {
        t.start(40, 40);
        t.added(new Component(40, 40, "white"));
        t.added(new Component(20, 20, "rgba(255, 255, 255, 0.5)"));
        t.added(new Component(23, 23, "white.png", 8, 8, "image")).angle = 0.4;
        await t.loaded();
        for (Limner.renderer of renderers) {
            t.step();
            t.same(Math.min(...display.context.getImageData(0, 0, 40, 40).data), 255, 1);
        }
    },
    { data: renderers, ways: served },
);

play(
    "sprites, text and tiles show while the GL context is lost, and through it once it is back",
    async (t) => {
        let gl;
        let draws = 0;
        const { drawArraysInstanced } = WebGL2RenderingContext.prototype;
        WebGL2RenderingContext.prototype.drawArraysInstanced = function (...values) {
            [gl, draws] = [this, draws + 1];
            drawArraysInstanced.apply(this, values);
        };
        t.start(80, 20);
        Limner.renderer = "gl";
        Object.assign(display, { map: [[1, 0, 0, 0]], tile: [new Component(1, 1, "teal")] }).tileMap();
        display.tileFace.show();
        t.added(new Tctxt("16px", "Arial", "red", 20, 0, "left", false, "top", "blue")).setText("    ");
        t.added(new Sprite("strip.png", 10, 10, 1, 1, 45, 5));
        await t.loaded();
        t.step();

        const extension = gl.getExtension("WEBGL_lose_context");
        const event = (type) => new Promise((resolve) => gl.canvas.addEventListener(type, () => setTimeout(resolve)));
        const shows = async () => (t.step(), (await t.look()).row(10, 10, 20, "teal", "blue", "red", "lime"));
        await Promise.all([event("webglcontextlost"), extension.loseContext()]);
        t.added(new Component(20, 20, "island.png", 60, 0, "image"));
        await t.loaded();
        draws = 0;
        await shows();
        t.same(draws, 0);
        await Promise.all([event("webglcontextrestored"), extension.restoreContext()]);
        await shows();
        t.ok(draws > 0);
    },
    { ways: served },
);

play("layers, sortByY, alpha, scale, flips and stayFixed change what is drawn", async (t) => {
    t.start();
    const square = (color, x, y = 0) => t.added(new Component(10, 10, color, x, y));
    square("red", 0).limner.layer = 1;
    square("blue", 0);
    square("lime", 20, 2);
    square("blue", 20);
    square("black", 40).limner.alpha = 0.5;
    square("teal", 69).limner.scale = 3;
    square("blue", 80, 1).limner.hidden = true;
    t.added(new Component(16, 16, "quarters.png", 100, 0, "image")).limner.flipY = true;
    const badge = square("cyan", 120);
    badge.limner.stayFixed = true;
    Limner.sortByY();
    await t.loaded();
    t.step();
    (await t.look()).row(4, 5, 20, "red", "lime", "gray", "teal", "teal", "blue", "cyan");
    display.camera.x = 500;
    t.step();
    t.same((await t.look()).box("cyan"), [120, 0, 10, 10]);
});

play(
    "pixel art stays sharp once the context's smoothing is off",
    async (t, renderers) => {
        t.start(80, 80);
        display.context.imageSmoothingEnabled = false;
        t.added(new Component(80, 80, "quarters.png", 0, 0, "image"));
        await t.loaded();
        for (Limner.renderer of renderers) (t.step(), t.same((await t.look()).count("red", 0), 40 * 40));
    },
    { data: renderers, ways: served },
);

play("text is measured again for a font that is added once it has loaded", async (t) => {
    t.start();
    const label = t.added(new Tctxt("20px", "Late, serif"));
    label.setText("iiii");
    t.step();
    const before = label.textWidth;
    document.fonts.add(await new FontFace("Late", 'local("DejaVu Sans Mono"), local("Liberation Mono")').load());
    t.step(61);
    t.same([before < 30, label.textWidth], [true, 48], 0.5);
});

play("a gradient turns with its object", async (t) => {
    t.start();
    const gradient = display.context.createLinearGradient(69, 0, 71, 0);
    ["red", "blue"].forEach((color, i) => gradient.addColorStop(i, color));
    const box = t.added(new Component(40, 20, gradient, 50, 30));
    t.step();
    (await t.look()).row(55, 40, 30, "red", "blue");
    box.angle = Math.PI / 2;
    t.step();
    const picture = await t.look();
    t.same(
        [picture.box("red"), picture.box("blue")],
        [
            [60, 20, 20, 19],
            [60, 41, 20, 19],
        ],
    );
});

play("the engine's pixels and fades show, and what needs passes is reported", async (t) => {
    t.start(20, 10);
    const reports = [];
    Limner.setReportHandler((message) => reports.push(message));
    const image = new Limner.Image(1, 1, ["lime"]);
    display.limner.spawn(20, 10, image);
    t.step();
    image.setPixels(["blue"]);
    t.step();
    (await t.look()).row(5, 5, 10, "blue", "blue");

    display.limner.camera.fade("red", 0);
    display.limner.addLight({ x: 0, y: 0 });
    t.step(2);
    (await t.look()).row(5, 5, 10, "red", "red");
    t.same(reports[0], "a light cannot be drawn on the 2D canvas of Limn's Display. Use Limner.Display");
});
