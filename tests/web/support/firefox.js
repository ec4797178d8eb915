// Debian's Firefox, which Playwright drives over WebDriver BiDi.
import { firefox } from "playwright-core";
import { startScreen } from "./screen.js";
import { cropScreenshot } from "./screenshot.js";

const preferences = {
    "webgl.force-enabled": true, // on Mesa's software driver too
    // These spare the CPU.
    "gfx.webrender.software": true,
    "fission.autostart": false,
    "fission.bfcacheInParent": false,
    "browser.sessionhistory.max_total_viewers": 0,
    "places.history.enabled": false,
    "browser.cache.disk.enable": false,
    "browser.chrome.site_icons": false,
    "ui.prefersReducedMotion": 1,
    "dom.ipc.processCount": 1,
    "dom.ipc.keepProcessesAlive.web": 1,
    "dom.ipc.keepProcessesAlive.file": 1,
    "dom.ipc.processPrelaunch.enabled": false,
};

/** Gives the part of Playwright's Browser that the tests use: `newContext(options)` and `close()`. */
export async function launchFirefox(morePreferences = {}) {
    const screen = await startScreen(); // without one it has no WebGL
    const browser = await firefox
        .launch({
            channel: "moz-firefox",
            executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
            env: screen.env,
            firefoxUserPrefs: { ...preferences, ...morePreferences },
        })
        .catch((error) => screen.stop().then(() => Promise.reject(error)));

    async function newContext(options = {}) {
        const context = await browser.newContext(options);
        // Over BiDi, a screenshot is always in the device's pixels.
        context.on("page", (page) => {
            const screenshot = page.screenshot.bind(page);
            page.screenshot = async ({ scale, ...rest } = {}) =>
                cropScreenshot(await screenshot(rest), options.deviceScaleFactor ?? 1, { scale });
        });
        return context;
    }
    return { newContext, close: () => browser.close().finally(screen.stop) };
}
