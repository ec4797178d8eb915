// Chromium, in each of the ways that it can put a page on screen, and the measures taken of a page in it.
import fs from "node:fs/promises";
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
type Compositor = keyof typeof compositors;

/** What starts a page's frames. */
const clocks = {
    screen: { executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", flags: [] },
    // Only the headless shell takes orders for frames: see Tab.drive(). Chromium's own --disable-frame-rate-limit will
    // not do, since its compositor then spins, and takes the CPU from the page.
    driven: {
        executablePath: "/usr/bin/chromium-headless-shell",
        flags: ["--enable-begin-frame-control", "--run-all-compositor-stages-before-draw"],
    },
};
type Clock = keyof typeof clocks;

/** The name of a file in pages/, and what its address says to it. */
export interface Address {
    page: string;
    query?: Record<string, string>;
    /** The default is the orbs'. */
    viewport?: { width: number; height: number };
}

export interface Cost extends Omit<Pace, "intervals"> {
    /** Milliseconds of CPU time a frame, in all of Chromium's processes. */
    cpu: number;
}

export class Chromium {
    private constructor(
        readonly name: Compositor,
        readonly site: Site,
        private readonly browser: Browser,
        private readonly session: CDPSession,
    ) {}

    static async launch(name: Compositor, site: Site, clock: Clock = "screen"): Promise<Chromium> {
        const { executablePath, flags } = clocks[clock];
        const browser = await chromium.launch({
            executablePath,
            args: ["--enable-unsafe-swiftshader", "--js-flags=--expose-gc", ...compositors[name], ...flags],
        });
        return new Chromium(name, site, browser, await browser.newBrowserCDPSession());
    }

    async isAsNamed(): Promise<boolean> {
        const { gpu } = await this.session.send("SystemInfo.getInfo");
        return this.name === "software" || gpu.featureStatus?.gpu_compositing === "enabled";
    }

    /** Visits in a new browser of the same kind, whose memory no other page has used. */
    async visitAlone<Result>(address: Address, clock: Clock, use: (tab: Tab) => Promise<Result>): Promise<Result> {
        const fresh = await Chromium.launch(this.name, this.site, clock);
        return fresh.visit(address, use).finally(() => fresh.close());
    }

    get version(): string {
        return this.browser.version();
    }

    close(): Promise<void> {
        return this.browser.close();
    }

    /** A blank page in a context of its own, whose cache is empty. */
    newPage(): Promise<Page> {
        return this.browser.newPage({ viewport: { width, height } });
    }

    /** Opens a page for the length of `use`. A page that logs an error or throws one fails the benchmark. */
    async visit<Result>(
        { page: name, query, viewport = { width, height } }: Address,
        use: (tab: Tab) => Promise<Result>,
    ): Promise<Result> {
        const page = await this.browser.newPage({ viewport });
        const failure = new Promise<never>((_, reject) => {
            const fail = (message: string): void => reject(Error(`${name}: ${message}`));
            page.on("pageerror", ({ message }) => fail(message));
            page.on("console", (line) => line.type() === "error" && line.args().length > 0 && fail(line.text()));
        });
        const run = async (): Promise<Result> => {
            const search = new URLSearchParams({ ...query, foreign: this.site.foreignUrl });
            await page.goto(`${this.site.url}${name}.html?${search}`);
            await page.waitForFunction(() => "stage" in window || "player" in window, undefined, { polling: 50 });
            return use(new Tab(page, this.browser, this.session));
        };
        return Promise.race([run(), failure]).finally(() => page.close());
    }

    /** The same for several pages, which are open together. */
    visitAll<Result>([first, ...rest]: Address[], use: (tabs: Tab[]) => Promise<Result>): Promise<Result> {
        return first ? this.visit(first, (tab) => this.visitAll(rest, (others) => use([tab, ...others]))) : use([]);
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

    /**
     * Orders one frame after another until `task` is done, and counts those that changed the screen. Each order is
     * answered only when its frame has been rasterised and composited.
     */
    async drive<Result>(task: Promise<Result>): Promise<{ result: Result; shown: number }> {
        const session = await this.page.context().newCDPSession(this.page);
        let [shown, isDone] = [0, false];
        const finish = (): boolean => (isDone = true);
        task.then(finish, finish);
        while (!isDone) shown += Number((await session.send("HeadlessExperimental.beginFrame")).hasDamage);
        return { result: await task, shown };
    }

    /** A PNG of a driven page, which gives no screenshot in the usual way. */
    async drivenScreenshot(): Promise<Buffer> {
        const session = await this.page.context().newCDPSession(this.page);
        const { screenshotData = "" } = await session.send("HeadlessExperimental.beginFrame", {
            screenshot: { format: "png", optimizeForSpeed: true },
        });
        return Buffer.from(screenshotData, "base64");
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

    /** The most that has been resident in the page's process, and in the one that composites and runs WebGL. */
    async peakBytes(): Promise<number> {
        const { processInfo } = await this.session.send("SystemInfo.getProcessInfo");
        const peaks: Record<string, number> = { renderer: 0, GPU: 0 };
        for (const { type, id } of processInfo.filter(({ type }) => type in peaks)) {
            const status = await fs.readFile(`/proc/${id}/status`, "utf8");
            peaks[type] = Math.max(peaks[type], 1024 * Number(/VmHWM:\s*(\d+)/.exec(status)?.[1])); // some are spare
        }
        return peaks.renderer + peaks.GPU;
    }

    /** Milliseconds so far, by process. */
    async cpuTimes(): Promise<Map<number, number>> {
        const { processInfo } = await this.session.send("SystemInfo.getProcessInfo");
        return new Map(processInfo.map(({ id, cpuTime }) => [id, cpuTime * 1000]));
    }
}

/** One for each way that this machine offers. Only one has a page open at any time. */
export async function launchAll(site: Site): Promise<Chromium[]> {
    const all: Chromium[] = [];
    for (const name of Object.keys(compositors) as Compositor[]) {
        const browser = await Chromium.launch(name, site);
        if (await browser.isAsNamed()) all.push(browser);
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
