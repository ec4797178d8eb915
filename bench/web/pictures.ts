// The check that contenders draw the same thing. Their screenshots stay in build/bench_web/site/pictures.
import fs from "node:fs/promises";
import type { Tab } from "./chromium";
import { siteFolder } from "./site";

/** Enough orbs to cover half the canvas, and for limner.js to draw as it does when it is timed. */
export const orbsInPicture = 3000;

/**
 * The mean difference of a channel, as a share of what the reference differs from a bare background. Orbs that are
 * all one pixel off give 0.23, another way of rounding colours 0.004, and of filtering up to 0.016.
 */
const orbTolerance = 0.04;

/** Runs in the page, which can decode a PNG. */
async function difference(addresses: string[]): Promise<number> {
    const [picture, reference] = await Promise.all(
        addresses.map(async (address) => {
            const image = await createImageBitmap(await (await fetch(address)).blob());
            const canvas = new OffscreenCanvas(image.width, image.height);
            const context = canvas.getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
            context.drawImage(image, 0, 0);
            return context.getImageData(0, 0, image.width, image.height).data;
        }),
    );
    let [off, drawn] = [0, 0];
    for (let i = 0; i < reference.length; ++i) {
        off += Math.abs(picture[i] - reference[i]);
        drawn += Math.abs(reference[i] - reference[i % 4]); // the corner is background
    }
    return off / drawn;
}

/** Saves a screenshot as `name`. Gives how far that is from the one saved as `reference`, or throws if too far. */
export async function checkPicture(
    { page }: Tab,
    png: Buffer,
    name: string,
    reference: string,
    tolerance: number,
): Promise<number> {
    const [file, referenceFile] = [name, reference].map((each) => `pictures/${each.replace(/\W+/g, "_")}.png`);
    await fs.mkdir(`${siteFolder}/pictures`, { recursive: true });
    await fs.writeFile(`${siteFolder}/${file}`, png);
    const share = await page.evaluate(difference, [file, referenceFile]);
    if (share <= tolerance) return share;
    throw Error(`${name} differs from ${reference} by ${share.toFixed(3)}: see ${siteFolder}/${file}`);
}

/** The same, for a still of `count` orbs. */
export async function checkOrbs(tab: Tab, count: number, name: string, reference: string): Promise<number> {
    await tab.page.evaluate((count) => (window.stage.show(count, false), window.stage.pace(0)), count);
    return checkPicture(tab, await tab.page.screenshot(), name, reference, orbTolerance);
}
