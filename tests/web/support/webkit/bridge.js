// Playwright's evaluate, console events and exposed functions, on top of WebDriver's one-at-a-time scripts.

/** JSON that keeps undefined, NaN, the infinities and -0. It runs on both sides. */
export function encode(value) {
    const isSpecial = (part) =>
        part === undefined || Object.is(part, -0) || (typeof part === "number" && !isFinite(part));
    return JSON.stringify(value, (_, part) =>
        isSpecial(part) ? { $special: Object.is(part, -0) ? "-0" : String(part) } : part,
    );
}

export function decode(text) {
    const restore = (part) => {
        if (!part || typeof part !== "object") return part;
        if ("$special" in part) return part.$special === "undefined" ? undefined : Number(part.$special);
        for (const key of Object.keys(part)) part[key] = restore(part[key]);
        return part;
    };
    return restore(JSON.parse(text));
}

/** Runs in each frame before the page's own scripts. Events wait in the top frame until the driver takes them. */
function install(encode, decode) {
    if (window.webDriverBridge) return;
    const setTimeout = window.setTimeout.bind(window);
    const events = [];
    const answers = [];
    let wake;
    const bridge = (window === top ? undefined : top.webDriverBridge) ?? {
        emit(...event) {
            events.push(encode(event));
            wake?.();
        },
        /** Answers at the next event, or soon, so that other commands get their turn. */
        take(done) {
            const finish = () => wake === finish && ((wake = undefined), done(events.splice(0)));
            wake = finish;
            if (events.length > 0) finish();
            else setTimeout(finish, 100);
        },
        async run(id, frame, source, argument) {
            try {
                const value = await (frame < 0 ? window : frames[frame]).eval(source);
                bridge.emit("result", id, typeof value === "function" ? await value(decode(argument)) : value);
            } catch (error) {
                bridge.emit("failure", id, `${error}\n${error?.stack ?? ""}`);
            }
        },
        call: (name, values) =>
            new Promise((resolve, reject) => bridge.emit("call", answers.push({ resolve, reject }) - 1, name, values)),
        answer: (id, how, value) => answers[id][how](decode(value)),
    };
    Object.defineProperty(window, "webDriverBridge", { value: bridge });

    for (const type of ["debug", "log", "info", "warn", "error"])
        console[type] = (...parts) => bridge.emit("console", type, parts.map(String));
    addEventListener("error", (event) => bridge.emit("pageerror", event.error?.message ?? event.message));
    addEventListener("unhandledrejection", ({ reason }) => bridge.emit("pageerror", reason?.message ?? `${reason}`));
}

export const bridgeScript = `(${install})(${encode}, ${decode});`;
