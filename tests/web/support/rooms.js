// A limner-server with rooms in JavaScript, and clients for it in a browser.
/* global Limner */
import fs from "node:fs";
import path from "node:path";
import { newPage } from "./browser.js";
import { scratchFolder, write } from "./command.js";
import { startServer } from "./server.js";

/** Runs in the page. A client with no window, which is stepped 60 times a second and keeps its `messages`. */
function defineConnect() {
    window.connect = (options, world = new Limner.World()) => {
        const client = new Limner.net.Client(world, options);
        Object.assign(client, { world, messages: [], read: () => ({}) });
        client.onMessage = (message) => client.messages.push(message);
        const start = performance.now();
        setInterval(() => {
            while (world.frameNo < (performance.now() - start) * 0.06) world.step(() => client.update(client.read()));
        }, 4);
        return client;
    };
}

/** Writes a project. Its page has `connect(options)`, and what its rules.js exports as `rules`. */
export function makeProject(t, files) {
    const home = scratchFolder();
    t.after(() => fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
    const folder = path.join(home, "Zoë's game");
    const page = `<!doctype html><link rel="icon" href="data:,"><script src="limner.js"></script>
        <script type="module">import * as all from "./rules.js"; (${defineConnect})(); window.rules = all;</script>`;
    write(folder, { "index.html": page, "rules.js": "", ...files });
    const recordings = path.join(home, "recordings");
    const flags = ["--serve", folder, "--rooms", path.join(folder, "server"), "--recordings", recordings];
    return { home, folder, recordings, flags: [...flags, "--database", path.join(home, "data.sqlite")] };
}

export async function hostRooms(t, project, flags = []) {
    const server = await startServer([...project.flags, "--threads", "1", ...flags]);
    t.after(() => server.close());
    return server;
}

export async function openPage(t, browser, server) {
    const page = await newPage(t, browser);
    await page.goto(server.url);
    page.until = (condition) => page.waitForFunction(condition, null, { polling: 20, timeout: 60_000 });
    await page.until("window.rules");
    return page;
}

/** For a test in real time. A machine that stalls gives true corrections and missed deadlines, so it has three tries. */
export const inRealTime = (body) => async (t) => {
    for (let tries = 1; ; ++tries) {
        const endings = [];
        try {
            return await body({ after: (ending) => endings.unshift(ending) });
        } catch (error) {
            if (tries === 3) throw error;
            t.diagnostic(`try ${tries}: ${error.message}`);
        } finally {
            for (const ending of endings) await ending();
        }
    }
};
