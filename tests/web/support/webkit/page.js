// The part of Playwright's Page that the main tests use, for a window of WebKit.
import { EventEmitter } from "node:events";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { cropScreenshot } from "../screenshot.js";
import { bridgeScript, decode, encode } from "./bridge.js";
import { keyboardOf, mouseOf } from "./devices.js";
import { startProxy, withScript } from "./init_scripts.js";

const sourceOf = (code) => (typeof code === "function" ? `(${code})` : code);

export class Page extends EventEmitter {
    #session;
    #window;
    #context;
    #initScripts = [bridgeScript];
    #exposed = new Map();
    /** By the origin that each stands in front of. */
    #proxies = new Map();
    #copies = new Set();
    /** How each evaluation has ended, by its number, until it is collected. */
    #outcomes = new Map();
    #evaluations = 0;
    #frameCount = 0;
    #timeout = 30_000;
    #isClosed = false;

    constructor(session, window, context) {
        super();
        [this.#session, this.#window, this.#context] = [session, window, context];
        const act = async (source) => void (await this.#send("POST", "/actions", { actions: [source] }));
        this.keyboard = keyboardOf(act);
        this.mouse = mouseOf(act);
    }

    async #send(method, path, body) {
        if (this.#isClosed) throw Error("the page is closed");
        return this.#session.send(this.#window, method, path, body);
    }

    #execute(script, ...args) {
        return this.#send("POST", "/execute/sync", { script, args });
    }

    /** Runs a script, and then handles the events that the page has for the driver. */
    async #exchange(script, ...args) {
        script = `${bridgeScript} ${script}; webDriverBridge.take(arguments[${args.length}])`;
        for (const event of await this.#send("POST", "/execute/async", { script, args })) {
            const [kind, first, second, third] = decode(event);
            if (kind === "console")
                this.emit(kind, { type: () => first, args: () => second, text: () => second.join(" ") });
            else if (kind === "pageerror") this.emit(kind, Error(first));
            else if (kind === "call") await this.#answer(first, second, third);
            else this.#outcomes.set(first, { failed: kind === "failure", value: second });
        }
    }

    async #answer(id, name, values) {
        const [how, value] = await (async () => this.#exposed.get(name)(...values))().then(
            (value) => ["resolve", value],
            (error) => ["reject", `${name}(${values}): ${error.message}`],
        );
        await this.#execute("webDriverBridge.answer(...arguments)", id, how, encode(value));
    }

    /** `frame` is an index of `window.frames`, or -1 for the top. */
    async #evaluate(frame, code, argument) {
        const id = ++this.#evaluations;
        await this.#exchange("webDriverBridge.run(...arguments)", id, frame, sourceOf(code), encode(argument));
        while (!this.#outcomes.has(id)) await this.#exchange("");
        const { failed, value } = this.#outcomes.get(id);
        this.#outcomes.delete(id);
        if (failed) throw Error(value);
        return value;
    }

    #frame(index) {
        const evaluate = (code, argument) => this.#evaluate(index, code, argument);
        const waitForFunction = async (code, argument) => {
            const holds = typeof code === "function" ? `async (value) => !!(await (${code})(value))` : `!!(${code})`;
            for (const deadline = Date.now() + this.#timeout; !(await evaluate(holds, argument)); await sleep(20))
                if (Date.now() > deadline) throw Error(`it never came true: ${code}`);
        };
        return { evaluate, waitForFunction };
    }

    frames() {
        return Array.from({ length: 1 + this.#frameCount }, (_, n) => this.#frame(n - 1));
    }

    evaluate(code, argument) {
        return this.#evaluate(-1, code, argument);
    }

    waitForFunction(code, argument) {
        return this.#frame(-1).waitForFunction(code, argument);
    }

    async addInitScript(script, argument) {
        if (typeof script === "function") script = `(${script})(${JSON.stringify(argument) ?? ""})`;
        this.#initScripts.push(script.path ? fs.readFileSync(script.path, "utf8") : script);
    }

    exposeFunction(name, implementation) {
        this.#exposed.set(name, implementation);
        const expose = (name) => (window[name] = (...values) => window.webDriverBridge.call(name, values));
        return this.addInitScript(expose, name);
    }

    /** The address at which a page has the init scripts: a copy beside a file, or a proxy for a server. */
    async #instrumented(url) {
        const rewrite = (html) => withScript(html, this.#initScripts.join(";\n"));
        if (url.protocol === "file:") {
            const copy = `${fileURLToPath(url)}.webkit.html`;
            fs.writeFileSync(copy, rewrite(fs.readFileSync(fileURLToPath(url), "latin1")), "latin1");
            this.#copies.add(copy);
            return pathToFileURL(copy) + url.search + url.hash;
        }
        if (!this.#proxies.has(url.origin)) this.#proxies.set(url.origin, await startProxy(url, rewrite));
        return url.href.replace(url.origin, this.#proxies.get(url.origin).origin);
    }

    async goto(address) {
        await this.#send("POST", "/url", { url: await this.#instrumented(new URL(address)) });
        this.#frameCount = await this.evaluate("frames.length");
    }

    async reload() {
        await this.#send("POST", "/refresh", {});
    }

    async setViewportSize({ width, height }) {
        const sizes = "return [innerWidth, innerHeight]";
        const [oldWidth, oldHeight] = await this.#execute(sizes);
        if (oldWidth === width && oldHeight === height) return;
        const outer = await this.#send("GET", "/window/rect");
        const rect = { width: outer.width + width - oldWidth, height: outer.height + height - oldHeight };
        await this.#send("POST", "/window/rect", rect);
        await this.waitForFunction(`innerWidth === ${width} && innerHeight === ${height}`);
    }

    async screenshot(options) {
        const png = Buffer.from(await this.#send("GET", "/screenshot"), "base64");
        return cropScreenshot(png, await this.evaluate("devicePixelRatio"), options);
    }

    addStyleTag({ content }) {
        const add = (textContent) =>
            document.head.append(Object.assign(document.createElement("style"), { textContent }));
        return this.evaluate(add, content);
    }

    title() {
        return this.evaluate("document.title");
    }

    /** Takes a plain CSS selector. */
    locator(selector) {
        const element = `document.querySelector(${JSON.stringify(selector)})`;
        const isVisible = `!!${element}?.getClientRects().length`;
        const waitFor = ({ state } = {}) => this.waitForFunction(`${isVisible} === ${state !== "hidden"}`);
        return {
            waitFor,
            inputValue: () => this.evaluate(`${element}.value`),
            click: async () => {
                await waitFor();
                const { x, y, width, height } = await this.evaluate(`${element}.getBoundingClientRect()`);
                await this.mouse.click(x + width / 2, y + height / 2);
            },
        };
    }

    setDefaultTimeout(milliseconds) {
        this.#timeout = milliseconds;
    }

    context() {
        return this.#context;
    }

    async close() {
        if (this.#isClosed) return;
        this.#isClosed = true;
        for (const copy of this.#copies) fs.rmSync(copy, { force: true });
        await this.#session.releaseWindow(this.#window).finally(() => this.#proxies.forEach((proxy) => proxy.close()));
    }
}
