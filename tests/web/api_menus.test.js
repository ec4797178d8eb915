// Scenes, tweens, actions and widgets from JavaScript, under the browser's own keyboard, mouse and fingers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertQuiet } from "./support/browser.js";
import { usePages } from "./support/limn.js";

const { open } = usePages(["--js-flags=--expose-gc"]);

/** Runs a game that is given the engine's names, a display as large as the page, and a list to log in. */
async function play(t, game, options) {
    const page = await open(
        t,
        `window.display = new Limner.Display({ width: 960, height: 540, renderer: "cpu" });
        window.log = [];
        display.run();
        window.done = (${game})(Limner, display, log);`,
        { viewport: { width: 960, height: 540 }, ...options },
    );
    await page.waitForFunction("display.element?.isConnected");
    return page;
}

async function expectLog(page, expected) {
    await page.waitForFunction(`log.length >= ${expected.length}`);
    assert.deepEqual(await page.evaluate("log"), expected);
    assertQuiet(page);
}

const centerOf = (page, widget) =>
    page.evaluate(`(({ x, y, width, height }) => [x + width / 2, y + height / 2])(${widget}.box)`);

test("a game that awaits every tick keeps its speed when frames are slow", async (t) => {
    const page = await play(t, async (_, display, log) => {
        const busyFrame = () => {
            for (const end = performance.now() + 40; performance.now() < end;);
            if (log.length === 0) requestAnimationFrame(busyFrame);
            ++frames;
        };
        let frames = 0;
        requestAnimationFrame(busyFrame);
        await display.wait(1);
        const start = display.frameNo;
        for (let tick = 0; tick < 40; ++tick) await display.wait(1);
        log.push(display.frameNo - start, frames < 30);
    });
    await expectLog(page, [40, true]);
});

test("what follows the tween of a destroyed component never starts, and a cleared widget is ended", async (t) => {
    const page = await play(t, async ({ ui }, display, log) => {
        const [box, own] = [display.spawn(10, 10, "red"), { size: 0 }];
        const first = display.tween(box, { x: 30 }, 100);
        box.destroy();
        await display.wait(50);
        first.then(() => log.push("arrived"));
        display.tween(own, { size: 1 }, 1, { after: first });
        await display.wait(50);

        const panel = new ui.Panel(display);
        const old = panel.label("old");
        panel.clear();
        log.push(own.size, panel.label("new") === old);
    });
    await expectLog(page, [0, false]);
});

test("tweens change any object's numbers and colours, and what awaits one goes on before the next tick", async (t) => {
    const page = await play(t, async (_, display, log) => {
        const box = Object.assign(display.spawn(10, 10, "black"), { heat: 0 });
        const own = { size: 1, tint: "#000" };
        const start = display.frameNo;
        display.tween(display.camera, { zoom: 2 }, 50);
        display.tween(own, { size: 3, tint: "white" }, 50, { onDone: (it) => log.push(it === own) });
        await display.tween(box, { x: 30, heat: 5, color: "red" }, 100);
        await display.wait(50);
        log.push(display.frameNo - start, display.camera.zoom, own, box.x, box.heat, `${box.color}`);

        const cancelled = display.tween(own, { size: 9 }, 20);
        cancelled.then(() => log.push("cancelled"));
        cancelled.cancel();
        display.tween(own, { size: 7 }, 100, { onDone: () => log.push("replaced") });
        await display.tween(own, { size: 0 }, 200);
        log.push(own.size);
    });
    await expectLog(page, [true, 9, 2, { size: 0, tint: "#ffffff" }, 30, 5, "#ff0000", 0]);
});

test("onDone runs whichever field a later tween takes over, and not if it takes them all", async (t) => {
    const page = await play(t, async (_, display, log) => {
        for (const later of [{ x: 0 }, { y: 0 }, { x: 0, y: 0 }]) {
            const box = display.spawn(10, 10);
            display.tween(box, { x: 100, y: 100 }, 100, { onDone: () => log.push([box.x, box.y]) });
            display.tween(box, later, 50);
        }
        await display.wait(200);
        log.push("end");
    });
    await expectLog(page, [[0, 100], [100, 0], "end"]);
});

test("a menu that nothing refers to works by keys and the mouse, and a removed widget throws", async (t) => {
    const page = await play(t, ({ ui }, display, log) => {
        const menu = new ui.Menu(display, { title: "Test" });
        menu.slider("Speed", 0.5, (value) => log.push(value));
        window.quit = menu.button("Quit", async () => {
            menu.clear();
            menu.toggle("Another kind of widget", true);
            try {
                window.quit.text = "";
            } catch (error) {
                log.push(error.name);
            }
            log.push(await new ui.Dialog(display).ask("Sure?", ["No", "Yes"]));
        });
    });
    await page.keyboard.press("ArrowRight");
    await page.mouse.click(...(await centerOf(page, "quit")));
    await page.waitForFunction("log.length === 2");
    await page.keyboard.press("KeyD");
    await page.keyboard.press("Enter");
    await expectLog(page, [0.55, "TypeError", 1]);
});

test("a text field takes keys, an input method and the clipboard, and the game hears none of it", async (t) => {
    const game = ({ ui, Actions }, display, log) => {
        const input = new Actions(display);
        input.bindMovement();
        display.every(1, () => input.held("left") && log.push("moved"));
        window.field = new ui.Panel(display).textField("Say something", (text) => log.push(text));
    };
    const page = await play(t, game, { permissions: ["clipboard-read", "clipboard-write"] });
    await page.mouse.click(...(await centerOf(page, "field")));
    await page.waitForFunction("document.activeElement.localName === 'input'");
    await page.keyboard.type("a é!");
    await page.keyboard.press("Backspace");
    const session = await page.context().newCDPSession(page);
    await session.send("Input.imeSetComposition", { text: "nihao", selectionStart: 5, selectionEnd: 5 });
    await page.waitForFunction("field.text === 'a énihao'");
    await session.send("Input.insertText", { text: "你好" });
    for (const key of ["Control+a", "Control+c", "End"]) await page.keyboard.press(key);
    await page.waitForFunction("navigator.clipboard.readText().then((text) => (window.copied = text)), window.copied");
    await page.keyboard.press("Control+v");
    await page.keyboard.press("Enter");
    await expectLog(page, ["a é你好a é你好"]);
    await page.waitForFunction("!document.querySelector('input')");
});

test("on a phone, the on-screen controls show from the start, and widgets are larger", async (t) => {
    const game = ({ ui, Actions }, display, log) => {
        const input = new Actions(display);
        input.bind("jump", ["space"]);
        window.jump = new ui.Panel(display, { touchOnly: true }).touchButton(input, "jump");
        display.every(1, () => input.pressed("jump") && log.push(input.label("jump"), window.jump.box.width));
    };
    const page = await play(t, game, { hasTouch: true, isMobile: true });
    await page.waitForFunction("jump.box.width > 0");
    const [x, y] = await centerOf(page, "jump");
    const box = await page.locator("canvas").boundingBox();
    await page.touchscreen.tap(box.x + (x * box.width) / 960, box.y + (y * box.height) / 540);
    await expectLog(page, ["Jump", 112]);
});

test("keys go by place on a French keyboard, and under an input method that was left on", async (t) => {
    const page = await play(t, async ({ Actions }, display, log) => {
        const input = new Actions(display);
        input.bind("up", ["w"]);
        const send = async (type, code, keyCode) => {
            dispatchEvent(new KeyboardEvent(type, { code, keyCode }));
            await display.wait(30);
        };
        await display.wait(100);
        for (const [code, keyCode] of [
            ["KeyW", 229],
            ["KeyZ", 87],
            ["KeyW", 90],
        ]) {
            await send("keydown", code, keyCode);
            log.push(input.held("up"));
            await send("keyup", code, keyCode);
        }
        log.push(input.label("up"));
        await send("keydown", "ShiftLeft", 16);
        await send("keydown", "ShiftRight", 16);
        await send("keyup", "ShiftLeft", 16);
        log.push(display.keys.shift);
    });
    await expectLog(page, [true, false, true, "Z", true]);
});

test("a pad takes the first free slot, has no stuck stick whatever its layout, and rumbles", async (t) => {
    const page = await play(t, async (_, display, log) => {
        const pads = [];
        const plug = async (index, mapping, axes) => {
            const buttons = Array.from({ length: 17 }, (_, n) => ({ pressed: n === 0, value: 0 }));
            const vibrationActuator = { playEffect: async (_, { duration }) => log.push([index, duration]) };
            pads[index] = axes && { connected: true, mapping, axes, buttons, vibrationActuator };
            dispatchEvent(new Event("gamepadconnected"));
            await display.wait(100);
        };
        navigator.getGamepads = () => pads;
        await plug(5, "", [0, 0, -1, 0, 0, -1, 0, 1]);
        await plug(2, "", [0, 0, -1, -1, 0, 0]);
        log.push(display.gamepads.map((pad) => pad.connected && pad.a && pad.rightStick.x + pad.rightStick.y));
        log.push(display.gamepads[0].down);
        await plug(5, "", undefined);
        await plug(7, "standard", [0, 0, 0, 0]);
        display.rumble(0, 1, 80);
    });
    await expectLog(page, [[0, 0, false, false], true, [7, 80]]);
});

test("a thousand changes of scene leave nothing behind", async (t) => {
    const page = await play(t, async ({ ParticleSystem, TestDisplay, ui }, _, log) => {
        const display = new TestDisplay();
        display.scenes.add("room", {
            enter() {
                for (let i = 0; i < 10; ++i) display.tween(display.spawn(8, 8), { x: 99 }, 9000, { onDone() {} });
                display.every(100, () => {});
                new ParticleSystem(display);
                new ui.Menu(display).button("Go", () => {});
            },
        });
        const sizes = [];
        for (let round = 0; round < 10; ++round) {
            for (let i = 0; i < 200; ++i) {
                display.scenes.go("room");
                display.ticks();
            }
            await globalThis.gc({ type: "major", execution: "async" });
            await new Promise((resolve) => setTimeout(resolve, 20));
            sizes.push(Limner.memory());
        }
        log.push(sizes[9].bytes <= 1.2 * sizes[4].bytes, sizes[9].components < 500, display.count);
    });
    await expectLog(page, [true, true, 10]);
});

test("the theme can be changed, and kept", async (t) => {
    const page = await play(t, async ({ ui }, display, log) => {
        const theme = ui.theme(display);
        theme.controlHeight = 70;
        const button = new ui.Menu(display).button("Tall");
        await display.wait(50);
        log.push(button.box.height, theme.controlHeight, theme === ui.theme(display));
    });
    await expectLog(page, [70, 70, true]);
});
