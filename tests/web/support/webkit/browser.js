// Debian's WebKitGTK. Playwright drives only its own build of WebKit, so this one gets the same calls over WebDriver.
import { startScreen } from "../screen.js";
import { Page } from "./page.js";
import { Session } from "./session.js";

/** Gives the part of Playwright's Browser that the tests use: `newContext(options)` and `close()`. */
export async function launchWebKit() {
    const screen = await startScreen();
    /** One for each pixel ratio that has been asked for. */
    const sessions = new Map();

    async function newContext({ viewport = { width: 1280, height: 720 }, deviceScaleFactor: ratio = 1 } = {}) {
        if (!Number.isInteger(ratio)) throw Error(`WebKitGTK has only whole pixel ratios, not ${ratio}`);
        if (!sessions.has(ratio)) sessions.set(ratio, Session.start(screen.env, ratio));
        const session = await sessions.get(ratio);
        const pages = [];
        const context = {
            async newPage() {
                const page = new Page(session, await session.takeWindow(), context);
                pages.push(page);
                await page.setViewportSize(viewport);
                return page;
            },
            close: () => Promise.all(pages.map((page) => page.close())),
        };
        return context;
    }

    async function close() {
        await Promise.allSettled([...sessions.values()].map(async (session) => (await session).close()));
        await screen.stop();
    }
    return { newContext, close };
}
