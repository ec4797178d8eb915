// Image files, and the icon, in a page of the engine's own API.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { assertQuiet, skipOn } from "./support/browser.js";
import { usePages } from "./support/limn.js";

const { folder, open } = usePages();
const convert = (words) => execFileSync("convert", words.split(" "), { cwd: folder });
convert("-size 8x8 xc:#804020 -set gamma 1.0 -define png:exclude-chunk=sRGB,cHRM,bKGD PNG24:gamma.png");
convert("-size 8x8 xc:red -colorspace CMYK -quality 100 print.jpg");

const skip = skipOn({ webkit: "it applies a file's gamma even when asked not to" });

test("a PNG's gamma is ignored and a CMYK JPEG keeps its colour, as on the desktop", { skip }, async (t) => {
    const page = await open(t, "");
    const colours = await page.evaluate(async () => {
        const display = new Limner.Display({ width: 16, height: 8, headless: true });
        display.spawn(8, 8, await display.loadImage("gamma.png"), 0, 0);
        display.spawn(8, 8, await display.loadImage("print.jpg"), 8, 0);
        display.frame(display.deltaTime);
        const picture = display.picture();
        return [4, 12].map((x) => `${picture.at(x, 4)}`);
    });
    assert.deepEqual(colours, ["#804020", "#ff0000"]);
    assertQuiet(page);
});

test("setIcon replaces the page's favicon once its file has loaded", async (t) => {
    const game = `document.head.innerHTML += '<link rel="icon" href="data:,">';
        const screen = new Limner.Display();
        screen.setIcon(new Limner.Image("print.jpg").region(0, 0, 4, 2));
        screen.run();`;
    const page = await open(t, `{ ${game} }`);
    await page.waitForFunction('document.querySelector("link[rel=icon]").href.startsWith("data:image/png")');
    const icon = await page.evaluate(async () => {
        const image = await createImageBitmap(await (await fetch(document.querySelector("link").href)).blob());
        const context = new OffscreenCanvas(1, 1).getContext("2d");
        context.drawImage(image, 0, 0);
        return [image.width, image.height, ...context.getImageData(0, 0, 1, 1).data];
    });
    assert.deepEqual(icon, [4, 2, 255, 0, 0, 255]);
    assertQuiet(page);
});
