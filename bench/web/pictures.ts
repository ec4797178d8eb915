// The check that contenders draw the same thing. Their screenshots stay in build/bench_web/site/pictures.
import type { Tab } from "./chromium";
import { siteFolder } from "./site";

/** Enough orbs to cover half the canvas, and for limner.js to draw as it does when it is timed. */
export const orbsInPicture = 3000;

/**
 * The mean difference of a channel, as a share of what the reference differs from a bare background. Orbs that are
 * all one pixel off give 0.23, and another way of rounding colours 0.004.
 */
const tolerance = 0.1;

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
        drawn += Math.abs(reference[i] - reference[i % 4]); // the corner is bare
    }
    return off / drawn;
}

/** Saves a still of `count` orbs as `name`, and throws unless it is like the one that was saved as `reference`. */
export async function checkPicture({ page }: Tab, count: number, name: string, reference: string): Promise<void> {
    const [file, referenceFile] = [name, reference].map((each) => `pictures/${each.replace(/\W+/g, "_")}.png`);
    await page.evaluate((count) => (window.stage.show(count, false), window.stage.pace(0)), count);
    await page.screenshot({ path: `${siteFolder}/${file}` });
    const share = await page.evaluate(difference, [file, referenceFile]);
    if (!(share <= tolerance))
        throw Error(`${name} draws another picture than ${reference}: see ${siteFolder}/${file}`);
}
