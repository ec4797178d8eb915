import { useGames } from "./support/games.js";

const { play } = useGames();
const engine = '<script src="limner.js"></script>';

play(
    "the script is ready on the next line, fetches nothing, and adds only Limn's globals and Limner",
    ({ same }) => {
        // prettier-ignore
        same(window.fresh, [
            "AnimatedSprite", "Camera", "Component", "Display", "Limner", "Mouse", "Particle", "ParticleSystem", "Sound",
            "SoundManager", "Sprite", "TCJSgameGameArea", "TCJSgameVariable", "Tctxt", "Tile", "TileMap", "ani", "comm",
            "commp", "fake", "mouse", "move", "state", "tileComm",
        ]);
        same(window.width, 7);
        const fetched = performance.getEntriesByType("resource").map(({ name }) => name);
        same(
            fetched.filter((name) => !/(limner\.js|favicon\.ico)$/.test(name)),
            [],
        );
    },
    {
        html: `<script>const old = Object.getOwnPropertyNames(window)</script>${engine}<script>
            window.fresh = Object.getOwnPropertyNames(window).filter((name) => !old.includes(name)).sort();
            window.width = new Component(7).width</script>`,
    },
);

play(
    "a page with no body runs, and a game may declare its own state, move, mouse, comm and Particle",
    async ({ same, step, look }) => {
        step(3);
        same([state, move(), mouse, comm, Particle.mine], ["title", 1, 2, 3, true]);
        same(document.body.firstChild, display.canvas);
        same((await look()).box("red"), [3, 0, 10, 10]);
    },
    {
        html: `${engine}<script>
            const display = new Display();
            let state = "title";
            function move() { return 1; }
            const mouse = 2;
            var comm = 3;
            class Particle { static mine = true; }
            const box = new Component(10, 10, "red");
            display.add(box);
            display.start();
            const update = () => ++box.x;
        </script>`,
    },
);

play(
    "start puts a 480x270 canvas first in the body, or one of the size given in the parent given",
    ({ same }) => {
        window.display = new Display();
        display.start();
        same([document.body.firstChild, display.canvas.width, display.canvas.height], [display.canvas, 480, 270]);
        same([display.context, display.mapWidth, display.mapHeight], [display.canvas.getContext("2d"), 480, 270]);
        const dialog = document.querySelector("dialog");
        display.start("64", 32, dialog);
        same([dialog.firstChild, display.canvas.width, display.canvas.height], [display.canvas, 64, 32]);
    },
    { html: `<body><dialog open>Hello</dialog>${engine}` },
);

play("a second has 50 ticks, or 60 after perform, on any screen, and dt is always a tick's length", (t) => {
    for (const rate of [50, 60]) {
        for (const hertz of [30, 60, 144]) {
            window.display = new Display();
            if (rate === 60) display.perform();
            const lengths = [];
            window.update = (dt) => lengths.push(dt, display.deltaTime);
            display.start();
            t.same([lengths.length, display.frameNo], [0, 0]);
            for (let frames = 0; frames <= 2 * hertz; ++frames) t.frame(1000 / hertz);
            t.same([...new Set(lengths)], [1 / rate]);
            t.same([display.frameNo, lengths.length / 2, display.fps], [2 * rate + 1, 2 * rate + 1, hertz], 1);
            display.stop();
        }
    }
});

play("after a minute without frames a jump catches up a little, and lands", ({ start, added, step, frame, same }) => {
    start();
    const hero = Object.assign(added(new Component(10, 10, "red", 0, 90)), { physics: true, gravity: 0.5, bounce: 0 });
    hero.gravitySpeed = -8;
    window.update = () => hero.hitBottom();
    step(5);
    frame(60_000);
    same(display.frameNo, 5 + 12);
    step(40);
    same(hero.y, 90, 0.5);
});

play("update runs before objects move, is looked up in each tick, and may throw", (t) => {
    t.start();
    const box = t.added(new Component(1, 1, "red", 5000, 0));
    box.speedX = 1;
    const seen = [];
    t.step();
    window.update = () => seen.push(box.x);
    t.step();
    window.update = () => null.boom;
    t.step(3);
    t.reported("boom");
    display.onUpdate = () => seen.push(box.x);
    t.step();
    t.same(seen, [5001, 5005]);
});

play("stop ends the loop with the last tick on screen, even amid a frame's ticks, and start resumes it", async (t) => {
    t.start();
    fake.add(new Component(10, 10, "blue", 20, 0));
    const box = t.added(new Component(10, 10, "red"));
    box.speedY = 1;
    window.update = () => {
        if (display.frameNo !== 4) return;
        display.context.fillStyle = "lime";
        display.context.fillRect(40, 0, 10, 10);
        display.stop();
    };
    t.step();
    t.frame(150);
    t.frame(150);
    t.same([display.frameNo, box.y], [4, 4]);
    (await t.look()).row(5, 5, 20, "red", "blue", "lime");
    display.clear();
    t.same((await t.look()).count("white"), 200 * 100);
    display.start(200, 100);
    t.step();
    t.same((await t.look()).box("red"), [0, 5, 10, 10]);
});

play("only the current scene moves and draws, and an object may be in several", async (t) => {
    t.start();
    const [menu, level, both] = ["red", "lime", "blue"].map((color, i) => new Component(10, 10, color, 20 * i, 0));
    for (const each of [menu, level, both]) each.speedY = 1;
    display.add(menu);
    display.add(level, "level");
    for (const scene of [0, "0", "level"]) display.add(both, scene);
    t.step();
    (await t.look()).row(5, 5, 20, "red", "white", "blue");
    display.scene = "level";
    t.step(2);
    (await t.look()).row(5, 5, 20, "white", "lime", "blue");
    t.same([menu.y, level.y, both.y], [1, 2, 3]);
    display.remove(both, 0);
    t.same(
        comm,
        [menu, level, both].map((x) => ({ x, scene: x === menu ? 0 : "level" })),
    );
    t.same(TCJSgameVariable.comm, comm);

    display.add(menu, {});
    display.add(level, (display.scene = {}));
    t.step();
    (await t.look()).row(5, 5, 20, "white", "lime", "white");
});

play("scale, or a write to the canvas's size, moves the floor and what is shown", async (t) => {
    t.start();
    const box = t.added(new Component(10, 10, "red", 250, 500));
    display.scale(300, 150);
    box.hitBottom();
    t.same([display.canvas.width, box.y], [300, 140]);
    display.canvas.height = 120;
    box.hitBottom();
    t.step();
    t.same((await t.look()).box("red"), [250, 110, 10, 10]);
});

play("backgrounds and borders are CSS on a canvas that is clear where nothing is drawn", async (t) => {
    t.start();
    t.added(new Component(10, 10, "red"));
    display.backgroundColor("blue");
    t.step();
    t.same([...display.context.getImageData(50, 50, 1, 1).data], [0, 0, 0, 0]);
    (await t.look({ screenshot: true })).row(5, 5, 20, "red", "blue");

    const style = getComputedStyle(display.canvas);
    display.lgradient("right", "red", "blue");
    t.same(style.backgroundImage, "linear-gradient(to right, rgb(255, 0, 0), rgb(0, 0, 255))");
    display.rgradient("red", "blue");
    t.same(style.backgroundImage, "radial-gradient(rgb(255, 0, 0), rgb(0, 0, 255))");
    display.borderStyle("dotted");
    display.borderColor("lime");
    display.fontColor("blue");
    for (const size of [3, "3", "3px"]) display.borderSize(size);
    t.same([style.borderTop, style.color], ["3px dotted rgb(0, 255, 0)", "rgb(0, 0, 255)"]);
});

play("fullScreen and exitScreen work from a click", async ({ start, user, until, same }) => {
    start();
    display.exitScreen();
    display.canvas.onclick = () => display.fullScreen();
    await user.mouse.click(10, 10);
    await until(() => document.fullscreenElement);
    same(document.fullscreenElement, display.canvas);
    display.exitScreen();
    await until(() => !document.fullscreenElement);
});

play("fullScreen says so where there is none, as on an iPhone", ({ start, reported }) => {
    start();
    delete Element.prototype.requestFullscreen;
    delete Document.prototype.fullscreenEnabled;
    display.fullScreen();
    reported("does not allow it");
});

play("comm lists an added object that is no Component as itself", ({ start, ok }) => {
    start();
    const banner = { update() {} };
    display.add(banner);
    ok(comm[0].x === banner);
});

play("clearMargin, once and TCJSgameGameArea may be written, to no effect", async (t) => {
    t.start();
    const box = t.added(new Component(10, 10, "red"));
    t.step();
    t.same(TCJSgameGameArea.crashWith(box), true);
    Object.assign(display, { clearMargin: [1, 1], once: false });
    window.TCJSgameGameArea = TCJSgameVariable.TCJSgameGameArea = new Component(1, 1, null, 900, 900);
    move.teleport(box, 50, 50);
    t.step();
    t.same([display.clearMargin, display.once, TCJSgameGameArea.x], [[1, 1], false, 900]);
    t.same((await t.look()).box("red"), [50, 50, 10, 10]);
});

play(
    "the module adds no globals, and plays through onUpdate",
    async ({ same, step, look }) => {
        const { Component, Display } = await import("./limner.mjs");
        same([window.Display, window.Limner], [undefined, undefined]);
        window.display = new Display();
        const box = new Component(10, 10, "red");
        display.add(box);
        display.onUpdate = () => (box.x += 2);
        display.start();
        step(3);
        same((await look()).box("red"), [6, 0, 10, 10]);
    },
    { html: "<body>", ways: ["http"] },
);

play(
    "the members that Limn's plug-ins use",
    async (t) => {
        t.start(40, 20);
        const picture = t.added(new Component(16, 16, "quarters.png", 0, 0, "image"));
        t.same(picture.imageLoaded, false);
        await t.until(() => picture.imageLoaded);
        const box = new Component(4, 4, "teal", 30, 0);
        window.update = () => box.bUpdate(display.context);
        display.addEventListeners();
        display.setPixelArt(true);
        display.setPixelRatio(2);
        t.step();
        t.same([display.canvas.width, display.canvas.style.width], [80, "40px"]);
        const seen = await t.look();
        t.same([seen.box("teal"), seen.count("lime", 0)], [[60, 0, 8, 8], 16 * 16]);

        display.camera.rotationShake = 0.5;
        t.step();
        t.ok(`${(await t.look()).box("teal")}` !== "60,0,8,8");
        const manager = Object.assign(new SoundManager(), { enabled: false });
        t.same(manager.muted, true);
    },
    { ways: ["http"] },
);
