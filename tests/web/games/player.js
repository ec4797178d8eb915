// Opens the pages that limner_game() makes, steps their frames and reads their pixels.
import { execFileSync } from "node:child_process";
import { after, before } from "node:test";
import { launch, newPage, serve, webBuild } from "../support/browser.js";

export const probe = "tests/web/games/probe/";
/** The probe's canvas, pixel for pixel. */
const viewport = { width: 320, height: 200 };
export const phone = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

/** Runs in the page. Its frames then come only when the test says, and at the times that it says. */
function takeOverFrames() {
    const waiting = [];
    let now = 0;
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.showFrames = (count, milliseconds) => {
        while (count-- > 0) {
            now += milliseconds;
            for (const callback of waiting.splice(0)) callback(now);
        }
        return document.title;
    };
}

/** Pixels as "#rrggbb", in rows from the top. */
export class Picture {
    constructor(width, pixels) {
        Object.assign(this, { width, pixels });
    }

    static fromPng(png) {
        const hex = execFileSync("convert", ["png:-", "rgb:-"], { input: png, maxBuffer: 1e8 }).toString("hex");
        return new Picture(
            png.readUInt32BE(16),
            hex.match(/.{6}/g).map((digits) => `#${digits}`),
        );
    }

    at(x, y) {
        return this.pixels[y * this.width + x];
    }

    /** `wanted` is a colour, or a function of red, green and blue. */
    places(wanted) {
        const matches =
            typeof wanted === "string" ? (pixel) => pixel === wanted : (pixel) => wanted(...channels(pixel));
        return this.pixels.flatMap((pixel, n) =>
            matches(pixel) ? [[n % this.width, Math.floor(n / this.width)]] : [],
        );
    }

    count(wanted) {
        return this.places(wanted).length;
    }

    /** The box round all such pixels. */
    bounds(wanted) {
        const places = this.places(wanted);
        const [x, right] = [Math.min, Math.max].map((pick) => places.reduce((a, [b]) => pick(a, b), places[0][0]));
        const [y, bottom] = [places[0][1], places.at(-1)[1]];
        return { x, y, width: right + 1 - x, height: bottom + 1 - y };
    }

    /** The share of pixels in which a channel differs by more than `tolerance`. */
    differenceFrom(other, tolerance = 0) {
        const apart = (a, b) => channels(a).some((level, n) => Math.abs(level - channels(b)[n]) > tolerance);
        const differing = this.pixels.filter((pixel, n) => pixel !== other.pixels[n] && apart(pixel, other.pixels[n]));
        return differing.length / this.pixels.length;
    }
}

export const channels = (pixel) => [1, 3, 5].map((at) => parseInt(pixel.slice(at, at + 2), 16));

/** Starts a browser with those flags and a server, for the tests of one file or suite. */
export function useBrowser(flags = []) {
    let browser, server;
    before(async () => ([browser, server] = await Promise.all([launch(flags), serve(webBuild)])));
    after(() => Promise.all([browser.close(), server.close()]));

    /** Goes to a path in the build. `prepare` is given the page first; other options are those of its context. */
    async function visit(t, path, { prepare, realTime, ...options } = {}) {
        const page = await newPage(t, browser, { viewport, ...options });
        if (!realTime) await page.addInitScript(takeOverFrames);
        page.showFrames = (count, milliseconds = 1000 / 60) =>
            page.evaluate((args) => window.showFrames(...args), [count, milliseconds]);
        page.picture = async (options) => Picture.fromPng(await page.screenshot(options));
        await prepare?.(page);
        await page.goto(new URL(path, server.url).href);
        return page;
    }

    /** The same, once the game has started. The first frame, which takes no time, is behind it. */
    async function play(t, path, options) {
        const page = await visit(t, path, options);
        await page.locator("#progress").waitFor({ state: "hidden" });
        if (!options?.realTime) await page.showFrames(1, 0);
        return page;
    }

    return { visit, play };
}

/** What the probe says of itself after so many frames. */
export async function stateAfter(page, frames = 1, milliseconds) {
    return JSON.parse(await page.showFrames(frames, milliseconds));
}
