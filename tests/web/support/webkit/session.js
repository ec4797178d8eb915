// A session of WebKitGTK's WebDriver server (https://www.w3.org/TR/webdriver2/), and its windows.
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { startProgram } from "../screen.js";

const settings = {
    XDG_CONFIG_HOME: fileURLToPath(new URL("config", import.meta.url)),
    // Without a GPU, this is the cheaper way to paint. Compositing must stay on, or screenshots hang.
    WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1",
};

/** The driver cannot choose a port by itself. */
async function freePort() {
    const server = net.createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const { port } = server.address();
    await once(server.close(), "close");
    return port;
}

async function request(method, url, body) {
    const fail = (why) => Promise.reject(Error(`WebKit: ${method} ${url.replace(/.*session\/[^/]*/, "")}: ${why}`));
    const options = { method, body: JSON.stringify(body), signal: AbortSignal.timeout(30_000) };
    const response = await fetch(url, options).catch((error) => fail(error.message));
    const { value } = await response.json();
    return response.ok ? value : fail(`${value.error}: ${value.message}`);
}

export class Session {
    #driver;
    #url;
    /** The handle of the window that commands go to. */
    #current;
    /** Windows that no page is using. A new one would cost a new process. */
    #idle = [];
    #queue = Promise.resolve();

    /** All of a session's windows have the same pixel ratio, which is a whole number. */
    static async start(env, pixelRatio) {
        const session = new Session();
        const port = await freePort();
        session.#driver = await startProgram(process.env.WEBKIT_DRIVER ?? "WebKitWebDriver", [`--port=${port}`], {
            // Its WebAssembly interpreter loses C++ exceptions: see docs/limits.md.
            env: { ...env, ...settings, GDK_SCALE: pixelRatio, JSC_useWasmIPInt: 0 },
            stdio: "ignore",
        });
        try {
            const base = `http://127.0.0.1:${port}`;
            const isUp = () => request("GET", `${base}/status`).catch(() => false);
            for (let tries = 0; tries < 600 && !(await isUp()); ++tries) await sleep(50);
            const { sessionId } = await request("POST", `${base}/session`, { capabilities: {} });
            session.#url = `${base}/session/${sessionId}`;
            session.#idle.push((session.#current = await request("GET", `${session.#url}/window`)));
        } catch (error) {
            await session.#driver.stop();
            throw error;
        }
        return session;
    }

    /** Sends a command to a window. The protocol allows one at a time, so they wait in a queue. */
    send(window, method, path, body) {
        const sent = this.#queue.then(async () => {
            if (window !== this.#current) await request("POST", `${this.#url}/window`, { handle: window });
            this.#current = window;
            return request(method, this.#url + path, body);
        });
        this.#queue = sent.catch(() => {});
        return sent;
    }

    async takeWindow() {
        return this.#idle.pop() ?? (await this.send(this.#current, "POST", "/window/new", { type: "window" })).handle;
    }

    async releaseWindow(window) {
        await this.send(window, "DELETE", "/actions");
        await this.send(window, "POST", "/url", { url: "about:blank" });
        this.#idle.push(window);
    }

    close() {
        return request("DELETE", this.#url).finally(this.#driver.stop);
    }
}
