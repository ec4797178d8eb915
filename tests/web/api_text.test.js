// Wrapped and styled text, and bitmap fonts, from JavaScript.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Picture } from "./games/player.js";
import { assertQuiet } from "./support/browser.js";
import { useTools } from "./support/tools.js";

const tools = useTools();
const viewport = { width: 300, height: 200 };

/** A page that has run `game` with a black display and the engine's names, and has shown a frame of it. */
async function open(t, game, renderer = "cpu") {
    const script = `const display = new Limner.Display({ ...${JSON.stringify(viewport)}, renderer: "${renderer}" });
        display.backgroundColor("black");
        var reports = [];
        Limner.setReportHandler((message) => reports.push(message));
        Promise.resolve((${game})(display, Limner)).then((given) => ((window.result = given), display.run()))`;
    const page = await tools.open(t, script, "", { viewport });
    await page.waitForFunction("display.frameNo > 2");
    return page;
}

const look = async (page) => Picture.fromPng(await page.screenshot());

function boxOf(picture, color) {
    const [xs, ys] = [0, 1].map((axis) => picture.places(color).map((place) => place[axis]));
    assert.ok(xs.length > 0, `nothing is ${color}`);
    return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

for (const renderer of ["cpu", "gl"]) {
    test(`${renderer} draws wrapped spans, icons, outlines and shadows`, async (t) => {
        const game = (display, { Image, Tctxt, escapeMarkup }) => {
            display.addIcon("coin", new Image(1, 1, ["yellow"]));
            const style = { font: "bold 36px DejaVu Sans", color: "white", x: 10, y: 10, wrapWidth: 150, markup: true };
            const decoration = { outline: "red", outlineWidth: 2, shadow: "blue", shadowOffset: { x: 5, y: 5 } };
            const text = `HEH [color=lime]HEH[/color] [icon=coin] ${escapeMarkup("[b]")}`;
            display.spawn(new Tctxt(text, { ...style, ...decoration }));
        };
        const page = await open(t, game, renderer);
        const picture = await look(page);
        for (const color of ["#ffffff", "#00ff00", "#ffff00", "#ff0000", "#0000ff"])
            assert.ok(picture.count(color) > 100, color);
        assert.ok(boxOf(picture, "#00ff00").top > 50);
        assert.deepEqual(await page.evaluate("reports"), []);
        assertQuiet(page);
    });
}

test("lines break where they do on the desktop", async (t) => {
    const page = await open(t, (display) => {
        const font = "30px DejaVu Sans Mono";
        const { width, height } = display.measureText("0", { font });
        const sizeOf = (text, columns) => {
            const box = display.measureText(text, { font, wrapWidth: (columns + 0.01) * width, lineHeight: 1 });
            return [Math.round(box.width / width), Math.round((box.height - height) / 30) + 1];
        };
        return [sizeOf("one two three", 7), sizeOf("a well-made    door\r\nand 1234", 8), sizeOf("a bcdefgh i", 3)];
    });
    assert.equal((await page.evaluate("result")).join(" "), "7,2 8,4 3,4");
});

test("right-to-left text keeps the desktop's order, plain or wrapped", async (t) => {
    const page = await open(t, (display, { Tctxt }) => {
        const style = { font: "30px DejaVu Sans", x: 280, align: "right" };
        // The block has no direction of its own, so it ends a right-to-left line at the left.
        display.spawn(new Tctxt("אב 12 גד █", { ...style, color: "yellow", y: 5 }));
        display.spawn(new Tctxt("אב 12 גד █", { ...style, color: "cyan", y: 45, wrapWidth: 250 }));
        const text = "אבגדהוזח [color=red]H[/color] [color=blue]ם[/color]";
        display.spawn(new Tctxt(text, { ...style, color: "white", y: 100, wrapWidth: 130, markup: true }));
    });
    const picture = await look(page);
    for (const [color, y] of [
        ["#ffff00", 15],
        ["#00ffff", 55],
    ]) {
        const { left } = boxOf(picture, color);
        for (let x = left; x < left + 20; ++x) assert.equal(picture.at(x, y), color);
    }
    assert.equal(boxOf(picture, "#ffff00").left, boxOf(picture, "#00ffff").left);
    assert.ok(boxOf(picture, "#ff0000").top > 130);
    assert.ok(boxOf(picture, "#ff0000").left > boxOf(picture, "#0000ff").left);
});

test("a typewriter ends, and calls its handler", async (t) => {
    const page = await open(t, (display, { Tctxt }) => {
        const label = (window.label = display.spawn(new Tctxt("Hello")));
        label.typewrite(60, () => (window.doneAt = display.frameNo));
    });
    await page.waitForFunction("window.doneAt");
    assert.deepEqual(await page.evaluate("[doneAt, label.reveal]"), [4, Infinity]);
});

const blocks = `info size=8\ncommon lineHeight=10 base=7\npage id=0 file="page.png"
    char id=65 x=0 y=0 width=4 height=6 xoffset=1 yoffset=1 xadvance=6\nkerning first=65 second=65 amount=-1`;
const putBlocks = () => {
    tools.put("fonts/blocks.fnt", blocks);
    tools.put("fonts/page.png", execFileSync("convert", ["-size", "4x6", "xc:white", "PNG32:-"]));
};

test("loadFont() waits for a bitmap font's pages and for a TrueType file, and rejects with the cause", async (t) => {
    putBlocks();
    tools.put("fonts/bad.fnt", blocks.replace("width=4", "width=9"));
    tools.put("fonts/mono.ttf", execFileSync("sh", ["-c", `cat "$(fc-match --format=%{file} 'DejaVu Sans Mono')"`]));
    tools.put("fonts/bad.ttf", "no font");
    const page = await open(t, async (display, { Tctxt }) => {
        const font = await display.loadFont("fonts/blocks.fnt");
        const label = display.spawn(new Tctxt("AA", { font, color: "lime", x: 10, y: 20 }));
        const mono = await display.loadFont("fonts/mono.ttf");
        const failures = ["bad.fnt", "bad.ttf"].map((name) => display.loadFont(`fonts/${name}`).catch(String));
        const width = Math.round(display.measureText("iiiii", { font: mono }).width);
        return [font.size, label.textWidth, width, ...(await Promise.all(failures))];
    });
    assert.deepEqual(await page.evaluate("result"), [
        8,
        11,
        48,
        'Error: cannot load the font "fonts/bad.fnt": line 4: the char with the id "65" lies outside its page\'s image',
        'Error: cannot load the font "fonts/bad.ttf": it is missing, or is not a font',
    ]);
    assert.equal((await look(page)).count("#00ff00"), 48);
});

test("Limn's canvas draws wrapped spans, outlines and bitmap fonts too", async (t) => {
    putBlocks();
    const script = `const display = new Display();
        display.start(300, 200);
        const style = { font: "bold 36px DejaVu Sans", color: "blue", x: 10, y: 10, wrapWidth: 120, markup: true };
        display.limner.spawn(new Limner.Tctxt("HEH [color=lime]HEH", { ...style, outline: "red", outlineWidth: 2 }));
        display.limner.spawn(100, 100, "black", 200, 100);
        display.limner.loadFont("fonts/blocks.fnt").then((font) => {
            display.limner.spawn(new Limner.Tctxt("AA", { font, color: "white", x: 220, y: 120 }));
            window.loadedAt = display.frameNo;
        });
        function update() {}`;
    const page = await tools.open(t, script, "", { viewport });
    await page.waitForFunction("display.frameNo > window.loadedAt + 2");
    const picture = await look(page);
    assert.ok(picture.count("#ff0000") > 100);
    assert.ok(boxOf(picture, "#00ff00").top > boxOf(picture, "#0000ff").bottom);
    assert.equal(picture.places("#ffffff").filter(([x, y]) => x > 210 && x < 250 && y > 110 && y < 140).length, 48);
    assertQuiet(page);
});
