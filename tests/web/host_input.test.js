// js/host/input.ts by itself, under the browser's own mouse and keyboard.
import path from "node:path";
import { buildSync } from "esbuild";
import { root } from "./support/browser.js";
import { useGames } from "./support/games.js";

const { play, put } = useGames();
const contents = ["input", "events", "pads"].map((name) => `export * from "./${name}";`).join("");
const bundling = {
    stdin: { contents, resolveDir: path.join(root, "js/host") },
    bundle: true,
    globalName: "host",
    write: false,
};
put("input.js", buildSync(bundling).outputFiles[0].text);

/** Runs in the page. `take(kind)` gives the events of that kind since the last call, as [which, down, x, y]. */
function prepare() {
    window.canvas = document.querySelector("canvas");
    const events = [];
    window.listen = (options) =>
        window.host.listen(
            () => window.canvas,
            (...event) => events.push(event),
            options,
        );
    window.take = (kind) =>
        events.splice(0).flatMap(([found, ...rest]) => (found === window.host.Input[kind] ? [rest] : []));

    // Scrolling is animated, so most checks ask whether the browser was left to act on the key.
    const keyEvents = [];
    for (const type of ["keydown", "keypress"]) addEventListener(type, (event) => keyEvents.push(event), true);
    window.blocked = async (...keys) => {
        const found = [];
        for (const key of keys) {
            await window.testing.user.keyboard.press(key);
            found.push(keyEvents.splice(0).some((event) => event.defaultPrevented));
        }
        return found;
    };
}

const canvasTag = '<canvas width="400" height="200" style="display: block"></canvas>';
const page = (body = canvasTag) => ({
    ways: ["http"],
    html: `<body>${body}<script src="input.js"></script><script>(${prepare})()</script>`,
});
const article = page(`${canvasTag}<p style="height: 3000px; margin: 0">Text</p>`);

/* global canvas, listen, take, blocked, host */

play(
    "the pointer and contentBox follow object-fit and object-position",
    async ({ same, user }) => {
        listen();
        const large = "width: 800px; height: 600px; object-fit:";
        for (const [css, box] of [
            ["width: 200px; height: 400px", [0, 0, 200, 400]],
            ["width: 220px; box-sizing: border-box; border: 6px solid; padding: 4px", [10, 10, 200, 100]],
            [`${large} contain`, [0, 100, 800, 400]],
            [`${large} contain; object-position: top`, [0, 0, 800, 400]],
            [`${large} scale-down`, [200, 200, 400, 200]],
            [`${large} none; object-position: right 10px bottom 25%`, [390, 300, 400, 200]],
            [`${large} none; object-position: min(10%, 30px) calc(50% - 20px)`, [30, 180, 400, 200]],
            ["width: 200px; height: 200px; object-fit: scale-down", [0, 50, 200, 100]],
            ["width: 320px; height: 200px; object-fit: cover; object-position: right 10px top 0", [-90, 0, 400, 200]],
            [`${large} contain; transform: scale(0.5); transform-origin: 0 0`, [0, 50, 400, 200]],
            ["zoom: 2; border: 5px solid", [10, 10, 800, 400]],
        ]) {
            canvas.style.cssText = `display: block; ${css}`;
            const { x, y, width, height } = host.contentBox(canvas);
            same([css, x, y, width, height], [css, ...box]);
            await user.mouse.move(0, 0);
            await user.mouse.move(x + width / 4, y + height / 10);
            same([css, take("MouseMove").at(-1).slice(2)], [css, [100, 20]]);
        }
        canvas.style.display = "none";
        same(host.contentBox(canvas).width, 0);
    },
    page(),
);

play(
    "the pointer is right under any transform of the canvas or its ancestors",
    async ({ same, user }) => {
        listen();
        // The marker has the canvas's box and transforms, so the browser tells where its pixel (100, 40) is shown.
        const [outer, inner, marker, dot] = document.querySelectorAll("div");
        document.body.style.height = "2000px";
        scrollTo(0, 50);
        for (const [outerCss, innerCss, own] of [
            ["", "", "transform: rotate(90deg)"],
            ["", "", "rotate: 180deg"],
            ["", "", "scale: -1 1"],
            ["", "", "transform: skewX(20deg)"],
            ["", "", "rotate: 3deg; border: 12px solid; padding: 8px"],
            ["rotate: 30deg", "transform: scale(0.75, 1.5)", "rotate: -70deg"],
            ["", "perspective: 600px", "transform: rotateX(-30deg)"],
            ["", "transform: perspective(500px) rotateY(35deg)", ""],
        ]) {
            outer.style.cssText = `position: absolute; left: 200px; top: 200px; ${outerCss}`;
            inner.style.cssText = `width: 400px; height: 200px; position: relative; ${innerCss}`;
            canvas.style.cssText = marker.style.cssText = `position: absolute; width: 400px; height: 200px; ${own}`;
            const { x, y } = dot.getBoundingClientRect();
            await user.mouse.move(Math.round(x), Math.round(y));
            const what = outerCss + innerCss + own;
            same([what, take("MouseMove").at(-1).slice(2)], [what, [100, 40]], 1.5);
        }

        outer.style.cssText = inner.style.cssText = "";
        canvas.style.cssText = "position: absolute; top: 100px; zoom: 1.5; scale: -1 1";
        scrollTo(0, 50);
        await user.mouse.move(450, 160);
        same(take("MouseMove").at(-1).slice(2), [100, 40], 1);
    },
    page(`<div><div>${canvasTag}<div><div style="margin: 40px 100px; width: 0"></div></div></div></div>`),
);

play(
    "a press beside the canvas counts only under pressAnywhere, and never on a control",
    async ({ same, user }) => {
        const counts = async (x, y) => (await user.mouse.click(x, y), take("MouseButton").length === 2);
        const stop = listen();
        same([await counts(10, 10), await counts(500, 10)], [true, false]);
        stop();
        await user.keyboard.press("a");
        await user.mouse.click(10, 10);
        same([take("Key"), await counts(20, 20), await blocked("ArrowDown")], [[], false, [false]]);

        listen({ pressAnywhere: true });
        same([await counts(500, 10), await counts(500, 600)], [true, true]);
        for (const element of document.querySelectorAll("[data-counts]")) {
            const { x, y } = element.getBoundingClientRect();
            const { outerHTML, dataset } = element;
            same(
                [outerHTML, await counts(Math.round(x) + 5, Math.round(y) + 5)],
                [outerHTML, dataset.counts === "yes"],
            );
        }
    },
    page(`${canvasTag}<p data-counts="yes" style="position: absolute; top: 0">Score</p>
        <label data-counts="yes">Lives</label> <label data-counts="no">Mute <input type="checkbox"></label>
        <button><b data-counts="no">Pause</b></button> <input data-counts="no"> <a href="#" data-counts="no">Help</a>
        <span role="button" data-counts="no">Menu</span> <span contenteditable data-counts="no">Name</span>`),
);

play(
    "a game in an article has the scrolling keys from a press on it until a press elsewhere",
    async ({ same, ok, user }) => {
        listen();
        const keys = ["Space", "ArrowDown", "PageDown", "End"];
        same(await blocked("ArrowUp"), [false]);
        await user.mouse.click(100, 100);
        let heard = 0;
        addEventListener("keypress", () => ++heard);
        same([await blocked(...keys, "a"), heard], [[true, true, true, true, false], 2]);
        await new Promise((resolve) => setTimeout(resolve, 200));
        same(scrollY, 0);

        scrollTo(0, 1000);
        same(await blocked("ArrowLeft"), [false]);
        scrollTo(0, 0);
        same(await blocked("ArrowLeft"), [true]);

        await user.mouse.click(100, 400);
        const scrolled = new Promise((resolve) => addEventListener("scroll", () => scrollY > 0 && resolve()));
        same(await blocked("Space"), [false]);
        await scrolled;
        ok(scrollY > 0);
    },
    article,
);

play(
    "Tab leaves a game in an article, and a canvas that has the focus has the keys",
    async ({ same, user }) => {
        listen();
        canvas.insertAdjacentHTML("afterend", '<a href="#" tabindex="0">Next</a>');
        await user.mouse.click(100, 100);
        same(await blocked("ArrowUp", "Tab", "ArrowUp"), [true, false, false]);
        canvas.tabIndex = 0;
        canvas.focus();
        same(await blocked("ArrowUp"), [true]);
    },
    article,
);

play(
    "a game that is most of its page needs no press, and the page's controls keep their keys",
    async ({ same, user }) => {
        listen();
        same(await blocked("ArrowDown", "Space"), [true, true]);
        const [button, text, range, box] = document.querySelectorAll("nav > *");
        let clicks = 0;
        button.onclick = () => ++clicks;
        button.focus();
        same([await blocked("ArrowDown", "Space"), clicks], [[true, false], 1]);
        text.focus();
        same([await blocked("a", "Home", "Space"), text.value], [[false, false, false], " a"]);
        range.focus();
        same([await blocked("ArrowRight"), range.value], [[false], "51"]);
        const { x, y } = box.getBoundingClientRect();
        await user.mouse.click(Math.round(x) + 5, Math.round(y) + 5);
        same(await blocked("ArrowDown"), [false]);
    },
    page(`<canvas width="800" height="900"></canvas><nav style="position: absolute; top: 0">
        <button>Start</button><input><input type="range">
        <div style="height: 50px; overflow: auto"><p style="height: 500px">Chat</p></div></nav>`),
);

play(
    "a key has one number in every browser",
    async ({ same, user }) => {
        listen();
        for (const key of [";", "=", "-"]) await user.keyboard.press(key);
        const expected = [186, 187, 189].flatMap((code) => [true, false].map((down) => [code, down]));
        same(take("Key"), expected);

        dispatchEvent(new KeyboardEvent("keydown", { key: "-", keyCode: 173 })); // as Firefox has it
        dispatchEvent(new KeyboardEvent("keyup", { key: "-", keyCode: 173 }));
        dispatchEvent(new KeyboardEvent("keydown", { key: "AudioVolumeMute", keyCode: 173 }));
        same(take("Key").flat(), [189, true, 189, false, 173, true]);
    },
    page(),
);
