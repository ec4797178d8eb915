import { chromiumOnly, skipOn } from "./support/browser.js";
import { useGames } from "./support/games.js";

const { play } = useGames();
const engine = '<script src="limner.js"></script>';

play("a key is true while it is down, and writing false uses the press up", async ({ start, step, same, user }) => {
    start();
    await user.keyboard.down("ArrowRight");
    same(display.keys[39], true);
    step(3);
    same([display.keys[39], !!display.keys[37]], [true, false]);
    display.keys[39] = false;
    step(3);
    same(display.keys[39], false);
    await user.keyboard.up("ArrowRight");
    display.keys[37] = true; // as a button on the page does
    step();
    same([display.keys[39], display.keys[37]], [false, true]);
});

play(
    "a key that was used up is true again at its auto-repeat",
    async ({ start, step, same, user }) => {
        start();
        await user.keyboard.down("ArrowRight");
        step();
        display.keys[39] = false;
        step();
        await user.keyboard.down("ArrowRight");
        step();
        same(display.keys[39], true);
        await user.keyboard.up("ArrowRight");
    },
    { skip: skipOn({ webkit: "its driver does not repeat a key" }) },
);

play("a press between two ticks is seen by exactly one, however many a frame runs", async (t) => {
    t.start();
    const seen = [0, 0, 0, 0];
    window.update = () =>
        [display.keys[32], Limner.pressed(32), Limner.released(32), display.x !== false].forEach(
            (is, i) => (seen[i] += is ? 1 : 0),
        );
    t.step();
    for (const ticks of [0, 1, 3]) {
        await t.user.keyboard.press("Space");
        await t.user.mouse.click(5, 5);
        t.frame((ticks * 1000) / 60);
        t.step(3);
    }
    t.same(seen, [3, 3, 3, 3]);
});

play(
    "keys are let go when focus is lost, and typing in a text box plays nothing",
    async ({ start, step, same, user }) => {
        start();
        await user.keyboard.down("a");
        step();
        document.body.appendChild(document.createElement("iframe")).contentWindow.focus();
        await user.keyboard.up("a");
        window.focus();
        step();
        same(display.keys[65], false);

        const box = document.querySelector("input");
        box.focus();
        await user.keyboard.down("d");
        step();
        same([box.value, !!display.keys[68]], ["d", false]);
        await user.keyboard.up("d");
    },
    { html: `<body><input>${engine}` },
);

play("display.x and y are the press, and false without one; mouse and Mouse follow the pointer", async (t) => {
    t.start();
    await t.user.mouse.move(30, 40);
    t.step();
    t.same([display.x, display.y, mouse], [false, false, { x: 30, y: 40, down: false }]);
    t.same(Mouse, { x: 30, y: 40, width: 10, height: 10 });
    let heard;
    display.canvas.addEventListener("mousedown", () => (heard = [display.x, display.y]));
    await t.user.mouse.down();
    await t.user.mouse.move(35, 45);
    t.step(2);
    t.same([heard, display.x, display.y, mouse.down], [[30, 40], 35, 45, true]);

    display.x = false;
    t.step();
    t.same(display.x, false);
    await t.user.mouse.up();
    await t.user.mouse.down(); // a second press, though no tick saw the release
    t.step();
    t.same(display.x, 35);
    await t.user.mouse.up();
    t.step();
    t.same([display.x, display.y, mouse.down], [false, false, false]);
});

play(
    "a tap is a press",
    async ({ start, step, same, user }) => {
        start();
        await user.touchscreen.tap(60, 70);
        step();
        same([display.x, display.y], [60, 70]);
        step(2);
        same(display.x, false);
    },
    { skip: chromiumOnly("a touch screen") },
);

play(
    "the pointer is the world's point under it, in a dialog, scaled by CSS, at pixel ratio 2 and zoomed",
    async ({ step, same, user }) => {
        window.display = new Display();
        const dialog = document.querySelector("dialog");
        display.start(400, 200, dialog);
        dialog.showModal();
        display.canvas.style.cssText = "width: 200px; border: 6px solid; padding: 4px";
        Object.assign(display.camera, { x: 100, y: 50 });
        window.update = () => display.camera.setZoom(4);
        step();
        const { x, y } = display.canvas.getBoundingClientRect();
        await user.mouse.click(x + 10 + 60, y + 10 + 20);
        step();
        same([devicePixelRatio, display.x, display.y], [2, 130, 60], 0.3);
    },
    { html: `<body><dialog></dialog>${engine}` },
);

play(
    "a press beside the canvas counts, unless it is on one of the page's controls",
    async ({ start, step, same, user }) => {
        start();
        await user.mouse.click(300, 50);
        step();
        same([display.x, display.y], [300, 50]);
        step(2);
        await user.mouse.click(410, 10);
        step();
        same(display.x, false);
    },
    { html: `<body><button style="position: absolute; left: 400px; top: 0">Pause</button>${engine}` },
);

play("clicked wants a press inside, and respects rotation, the camera and fixed", async (t) => {
    t.start();
    const corner = new Component(10, 10);
    const bar = t.added(new Component(60, 10, "red", 70, 45));
    const button = t.added(new Tctxt("20px", "Arial", "black", 150, 0));
    button.setText("Play");
    bar.angle = Math.PI / 2;
    let seen;
    window.update = () => {
        button.fixed();
        seen = [corner, bar, button].map((each) => each.clicked());
    };
    const press = async (x, y) => {
        await t.user.mouse.click(x, y);
        t.step();
        const during = seen;
        t.step();
        t.same(seen, [false, false, false]);
        return during;
    };
    t.same(await press(5, 5), [true, false, false]);
    t.same(await press(100, 25), [false, true, false]);
    t.same(await press(75, 50), [false, false, false]);
    display.camera.x = 50;
    t.same(await press(50, 25), [false, true, false]);
    t.same(await press(160, 10), [false, false, true]);
});

play("a press ends though the canvas was hidden under it", async ({ start, step, same, user }) => {
    start();
    await user.mouse.move(30, 40);
    await user.mouse.down();
    step();
    same(display.x, 30);
    display.canvas.style.display = "none";
    await user.mouse.up();
    step(2);
    same([display.x, mouse], [false, { x: 30, y: 40, down: false }]);
});

play("keys and presses are read before start and after stop", async ({ same, step, user }) => {
    window.display = new Display();
    await user.keyboard.down("Enter");
    same(display.keys[13], true);
    display.start();
    step();
    display.stop();
    await user.keyboard.up("Enter");
    await user.mouse.click(5, 5);
    same([display.keys[13], display.x], [false, false]);
});

play("a gamepad has a dead zone, and each press is one tick's", ({ start, step, same }) => {
    start();
    const [pad] = Limner.gamepads;
    same([Limner.gamepads.length, pad.connected], [4, false]);
    const buttons = Array.from({ length: 16 }, () => ({ pressed: false, value: 0 }));
    navigator.getGamepads = () => [{ connected: true, mapping: "standard", axes: [1, 0, 0.1, 0.1], buttons }];
    dispatchEvent(new Event("gamepadconnected"));
    buttons[0].pressed = true;
    buttons[7].value = 0.5;
    const a = () => [pad.held("a"), pad.pressed("a"), pad.released("a")];
    step();
    same([pad.connected, pad.leftStick, pad.rightStick], [true, { x: 1, y: 0 }, { x: 0, y: 0 }]);
    same([pad.leftTrigger, pad.rightTrigger, a()], [0, 0.5, [true, true, false]]);
    step();
    same(a(), [true, false, false]);
    buttons[0].pressed = false;
    step();
    same(a(), [false, false, true]);
});

play("a gamepad is read before start, as on a page's own menu", ({ same, frame }) => {
    window.display = new Display();
    const buttons = [{ pressed: true, value: 1 }];
    navigator.getGamepads = () => [{ connected: true, axes: [], buttons }];
    const [pad] = Limner.gamepads;
    same([pad.connected, pad.held("a")], [true, true]);
    buttons[0].pressed = false;
    frame(16);
    same(pad.held("a"), false);
});

play("a press on a whole pixel is exactly that pixel", async ({ start, step, same, user }) => {
    start(400, 400);
    for (const at of [0, 30, 110, 115, 230]) {
        await user.mouse.click(at, at);
        step();
        same([display.x, display.y], [at, at], 0);
        step();
    }
});
