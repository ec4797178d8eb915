// Chromium, in each of the ways that it can put a page on screen, and the measures taken of a page in it.
import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, type CDPSession, chromium, type Page } from "playwright-core";
import { height, width } from "./scenes/orbs";
import type { Pace } from "./scenes/stage";
import type { Site } from "./site";

/**
 * No one way suits all. Software compositing must read a WebGL canvas back in every frame. SwiftShader's need not, but
 * then it emulates a GPU for Canvas 2D and the page as well.
 */
const compositors = {
    software: ["--disable-gpu-compositing"],
    SwiftShader: ["--use-angle=swiftshader", "--ignore-gpu-blocklist"],
    GPU: ["--enable-gpu"],
};

/** The name of a file in pages/, and what its address says to it. */
export interface Address {
    page: string;
    query?: Record<string, string>;
}

export interface Cost extends Pace {
    /** Milliseconds of CPU time a frame, in all of Chromium's processes. */
    cpu: number;
}

export class Chromium {
    constructor(
        readonly name: string,
        readonly site: Site,
        private readonly browser: Browser,
        private readonly session: CDPSession,
    ) {}

    get version(): string {
        return this.browser.version();
    }

    close(): Promise<void> {
        return this.browser.close();
    }

    /** Opens a page for the length of `use`. A page that logs an error or throws one fails the benchmark. */
    async visit<Result>({ page: name, query }: Address, use: (tab: Tab) => Promise<Result>): Promise<Result> {
        const page = await this.browser.newPage({ viewport: { width, height } });
        const failure = new Promise<never>((_, reject) => {
            const fail = (message: string): void => reject(Error(`${name}: ${message}`));
            page.on("pageerror", ({ message }) => fail(message));
            page.on("console", (line) => line.type() === "error" && line.args().length > 0 && fail(line.text()));
        });
        const run = async (): Promise<Result> => {
            const search = new URLSearchParams({ ...query, foreign: this.site.foreignUrl });
            await page.goto(`${this.site.url}${name}.html?${search}`);
            await page.waitForFunction(() => "stage" in window);
            return use(new Tab(page, this.browser, this.session));
        };
        return Promise.race([run(), failure]).finally(() => page.close());
    }
}

export class Tab {
    constructor(
        readonly page: Page,
        private readonly browser: Browser,
        private readonly session: CDPSession,
    ) {}

    /** Puts so many moving orbs in place of those there are, and lets the page settle for `seconds`. */
    async show(count: number, seconds: number): Promise<void> {
        await this.page.evaluate((count) => window.stage.show(count, true), count);
        await this.pace(seconds);
    }

    pace(seconds: number): Promise<Pace> {
        return this.page.evaluate((seconds) => window.stage.pace(seconds), seconds);
    }

    async cost(seconds: number): Promise<Cost> {
        const [before, start] = [await this.cpuTimes(), performance.now()];
        const pace = await this.pace(seconds);
        const [after, end] = [await this.cpuTimes(), performance.now()];
        let used = 0;
        for (const [id, time] of after) used += time - (before.get(id) ?? 0);
        return { ...pace, cpu: used / (((end - start) / 1000) * pace.frames) };
    }

    /** Frames a second that reach the screen, by the compositor's own trace. Tracing costs the page a little. */
    async presented(seconds: number): Promise<number> {
        await this.browser.startTracing(this.page, { categories: ["benchmark"] });
        await sleep(seconds * 1000);
        const trace = JSON.parse(String(await this.browser.stopTracing())) as {
            traceEvents: { name: string; ts: number }[];
        };
        const times = trace.traceEvents.filter(({ name }) => name === "Display::FrameDisplayed").map(({ ts }) => ts);
        return times.length < 2 ? 0 : ((times.length - 1) * 1e6) / (Math.max(...times) - Math.min(...times));
    }

    /** Milliseconds so far, by process. */
    private async cpuTimes(): Promise<Map<number, number>> {
        const { processInfo } = await this.session.send("SystemInfo.getProcessInfo");
        return new Map(processInfo.map(({ id, cpuTime }) => [id, cpuTime * 1000]));
    }
}

/** One for each way that this machine offers. Only one has a page open at any time. */
export async function launchAll(site: Site): Promise<Chromium[]> {
    const all: Chromium[] = [];
    for (const [name, flags] of Object.entries(compositors)) {
        const browser = await chromium.launch({
            executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
            args: ["--enable-unsafe-swiftshader", "--js-flags=--expose-gc", ...flags],
        });
        const session = await browser.newBrowserCDPSession();
        const { gpu } = await session.send("SystemInfo.getInfo");
        const isAsNamed = name === "software" || gpu.featureStatus?.gpu_compositing === "enabled";
        if (isAsNamed) all.push(new Chromium(name, site, browser, session));
        else await browser.close();
    }
    return all;
}

/** The one in which a page's frames cost least. */
export async function cheapestFor(address: Address, count: number, browsers: Chromium[]): Promise<Chromium> {
    const costs: number[] = [];
    for (const browser of browsers) {
        await browser.visit(address, async (tab) => {
            await tab.show(count, 0.5);
            costs.push((await tab.cost(0.5)).cpu);
        });
    }
    return browsers[costs.indexOf(Math.min(...costs))];
}
