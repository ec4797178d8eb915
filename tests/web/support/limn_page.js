// Runs in each page of games.js before the page's own scripts: a clock that the test turns, and checks.
(() => {
    let now = 1000;
    let lastId = 0;
    let inFrame = false;
    let isNewLoop = false;
    const waiting = new Map();
    const realFrame = requestAnimationFrame.bind(window);
    window.requestAnimationFrame = (callback) => {
        isNewLoop ||= !inFrame;
        waiting.set(++lastId, callback);
        return lastId;
    };
    window.cancelAnimationFrame = (id) => waiting.delete(id);

    /** The console's errors and what went uncaught, until reported() takes them. */
    const messages = [];
    console.error = console.warn = console.log = (...parts) => messages.push(String(parts.at(-1)));
    addEventListener("error", (event) => messages.push(`uncaught ${event.error?.stack ?? event.message}`));
    addEventListener("unhandledrejection", (event) => messages.push(`uncaught ${event.reason?.stack}`));

    /** An animation frame, so many milliseconds after the last. */
    function frame(ms) {
        const callbacks = [...waiting.values()];
        waiting.clear();
        now += ms;
        isNewLoop = false;
        inFrame = true;
        try {
            for (const callback of callbacks) callback(now);
        } finally {
            inFrame = false;
        }
    }

    /** Runs so many ticks, each with a frame that shows its very end. */
    function step(count = 1) {
        const tick = display.deltaTime * 1000;
        for (let i = 0; i < count; ++i) {
            if (!isNewLoop) frame(tick);
            else [0, tick / 2].forEach(frame); // a loop starts half a tick in
        }
    }

    const spelt = (value) =>
        JSON.stringify(value, (_, part) => (part === undefined || typeof part === "number" ? `${part}` : part));

    function matches(a, b, slack) {
        if (typeof a === "number" && typeof b === "number") return Object.is(a, b) || Math.abs(a - b) <= slack;
        if (!a || !b || ![Array.prototype, Object.prototype].includes(Object.getPrototypeOf(b))) return a === b;
        return (!Array.isArray(b) || a.length === b.length) && Object.keys(b).every((k) => matches(a[k], b[k], slack));
    }

    /** Arrays must match in full, and an object in the fields that `expected` has. */
    function same(actual, expected, slack = 1e-9) {
        if (!matches(actual, expected, slack)) throw Error(`got ${spelt(actual)}, expected ${spelt(expected)}`);
    }

    function ok(value, what = "a check failed") {
        if (!value) throw Error(what);
    }

    /** The console has had just these messages, each holding that text, since the last call. */
    function reported(...texts) {
        const told = messages.splice(0);
        ok(
            told.length === texts.length && texts.every((text) => told.some((message) => message.includes(text))),
            `the console has ${JSON.stringify(told, null, 1)}, expected ${JSON.stringify(texts)}`,
        );
    }

    /** Waits for something that the browser does in its own time, with a tick between looks. */
    async function until(condition) {
        for (let looks = 0; !(await condition()); ++looks) {
            ok(looks < 1500, `it never came true: ${condition}`);
            await new Promise((resolve) => setTimeout(resolve, 2 + (looks >> 5)));
            step();
        }
    }

    let loading = 0;
    window.Image = class extends Image {
        set src(address) {
            ++loading;
            const ended = new Promise((end) => ["load", "error"].forEach((type) => this.addEventListener(type, end)));
            ended.then(() => setTimeout(() => --loading));
            super.src = address;
        }
        get src() {
            return super.src;
        }
    };
    const decode = createImageBitmap;
    window.createImageBitmap = (...given) => {
        ++loading;
        return decode(...given).finally(() => setTimeout(() => --loading));
    };
    /** Waits, without ticks, until each image has loaded or failed. */
    async function loaded() {
        while (loading > 0) await new Promise((resolve) => setTimeout(resolve, 2));
    }

    function onWhite(width, height, paint) {
        const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
        context.fillStyle = "white";
        context.fillRect(0, 0, width, height);
        paint(context);
        return context.getImageData(0, 0, width, height);
    }

    /** What the canvas shows on a white page. Only a screenshot gives the pixels of a file: page's images, or CSS. */
    async function look({ screenshot = false } = {}) {
        const { canvas } = display;
        const { width, height } = canvas;
        let pixels;
        try {
            if (!screenshot) pixels = onWhite(width, height, (context) => context.drawImage(canvas, 0, 0));
        } catch {
            // It is tainted.
        }
        if (!pixels) {
            // WebKit's screenshot does not wait for a frame.
            if (navigator.vendor.startsWith("Apple")) for (let i = 0; i < 2; ++i) await new Promise(realFrame);
            const { x, y } = canvas.getBoundingClientRect();
            const png = Uint8Array.from(atob(await window.capture({ x, y, width, height })), (c) => c.charCodeAt(0));
            const bitmap = await createImageBitmap(new Blob([png]));
            pixels = onWhite(width, height, (context) => context.drawImage(bitmap, 0, 0));
        }

        const { data } = pixels;
        const at = (x, y) => [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3)];
        /** The pixels that have a colour, give or take `slack`: their number, and their box or null. */
        const find = (color, slack = 8) => {
            const [r, g, b] = rgb(color);
            let [count, left, top, right, bottom] = [0, width, height, 0, 0];
            for (let i = 0; i < data.length; i += 4) {
                if (Math.max(Math.abs(data[i] - r), Math.abs(data[i + 1] - g), Math.abs(data[i + 2] - b)) > slack)
                    continue;
                const [x, y] = [(i / 4) % width, Math.floor(i / 4 / width)];
                [left, top] = [Math.min(left, x), Math.min(top, y)];
                [right, bottom] = [Math.max(right, x + 1), y + 1];
                ++count;
            }
            return { count, box: count ? [left, top, right - left, bottom - top] : null };
        };
        return {
            data,
            at,
            box: (color, slack) => find(color, slack).box,
            count: (color, slack) => find(color, slack).count,
            /** Each colour in turn, along a row from (x, y), `gap` apart. */
            row: (x, y, gap, ...colors) =>
                same(
                    colors.map((_, i) => at(x + i * gap, y)),
                    colors.map(rgb),
                    3,
                ),
        };
    }

    function rgb(color) {
        const paint = (context) => ((context.fillStyle = color), context.fillRect(0, 0, 1, 1));
        return [...onWhite(1, 1, paint).data.subarray(0, 3)];
    }

    /** Starts a game at 60 ticks a second, as `display`. */
    function start(width = 200, height = 100) {
        window.display = new Display();
        display.perform();
        display.start(width, height);
    }

    function added(object, scene) {
        display.add(object, scene);
        return object;
    }

    /** Playwright's keyboard, mouse and touchscreen, whose events are the browser's own. */
    const device = (name) => new Proxy({}, { get: (_, method) => window.drive.bind(null, name, method) });
    const user = {
        get keyboard() {
            return device("keyboard");
        },
        get mouse() {
            return device("mouse");
        },
        get touchscreen() {
            return device("touchscreen");
        },
    };

    const t = { frame, step, same, ok, reported, messages, until, loaded, look, rgb, start, added, user };
    Object.defineProperty(window, "testing", { value: t });
})();
