// What `limner run` adds to the end of a page. It takes in each file that changes: in place if the engine can, and
// otherwise by loading the page again, unless its code has a syntax error or does not compile.
import { nearMiss } from "../host/file_names";
import { pageFault, scriptFault } from "./syntax";

/** As src/cli/run/live_site.cpp writes it. */
interface Site {
    run: string;
    version: number;
    changedIn: Record<string, number>;
    /** What esbuild has to say of a TypeScript project. Empty if it compiles. */
    compileErrors: string;
}

const { run, version } = (document.currentScript as HTMLScriptElement).dataset;
/** The version of the site that the page was loaded from, and the last that it has looked at. */
const loaded = Number(version);
let seen = loaded;
let mustReload = false;

const banner = document.createElement("pre");
banner.role = "alert";
banner.style.cssText = `all: initial; position: fixed; inset: 0 0 auto; z-index: 2147483647; padding: 12px 16px;
    background: #8b1a1a; color: white; font: 15px/1.4 monospace; white-space: pre-wrap`;

const isCode = (file: string): boolean => /\.(m?js|html?)$/i.test(file);
const urlOf = (file: string): string => `${location.origin}/${file.split("/").map(encodeURIComponent).join("/")}`;
const textOf = async (file: string): Promise<string> => {
    const response = await fetch(urlOf(file));
    return response.ok ? response.text() : "";
};

/** The project's file that an address names, if any. */
function fileOf(url: string): string | undefined {
    try {
        const { origin, pathname } = new URL(url);
        return origin === location.origin ? decodeURIComponent(pathname).slice(1) : undefined;
    } catch {
        return undefined;
    }
}

const page = (fileOf(location.href) ?? "").replace(/(^|\/)$/, "$1index.html");

function showBanner(text: string): void {
    if (banner.textContent !== text) banner.textContent = text; // which would undo a selection
    if (!banner.isConnected) document.documentElement.append(banner);
}

/** Shows the first syntax error in these files, or else takes the last one away. */
async function areSound(files: string[], outcome: string): Promise<boolean> {
    for (const file of files) {
        const source = await textOf(file);
        const tag = Array.from(document.scripts).find((script) => fileOf(script.src) === file);
        const fault = await (/js$/i.test(file) ? scriptFault(source, tag) : pageFault(source));
        if (!fault) continue;
        const line = source.split("\n")[fault.line - 1]?.trim().slice(0, 200) ?? "";
        showBanner(`${file}:${fault.line}: ${fault.message}\n    ${line}\n${outcome}`);
        console.error("%s", banner.textContent); // which is the terminal, if the browser has no window
        return false;
    }
    banner.remove();
    return true;
}

/** The engine knows of the pictures, sounds, maps and data that it has read, but not of what the page uses for itself. */
async function reloadsInPlace(file: string): Promise<boolean> {
    const engine = Reflect.get(globalThis, Symbol.for("limner.tools")) as
        { isWatched(path: string): boolean; reload(path: string): Promise<boolean> } | undefined;
    const isMedia =
        /\.(png|jpe?g|gif|webp|avif|bmp|svg|wav|og[ga]|opus|mp3|m4a|aac|flac|t[ms]?[xj]|ldtkl?|tiled-project)$/i.test(
            file,
        );
    const isKnown = isMedia || engine?.isWatched(file);
    if (!isKnown && !(/\.(json|xml)$/i.test(file) && /tilewidth|"jsonVersion"/.test(await textOf(file)))) return false;
    if (page.includes("/") || Array.from(document.images).some((image) => fileOf(image.src) === file)) return false;
    return (await engine?.reload(file)) ?? false;
}

/** The files that the page has asked for, and that have yet to be looked up. */
const requested = new Set<string>();
new PerformanceObserver((list) => list.getEntries().forEach(({ name }) => requested.add(fileOf(name) ?? ""))).observe({
    type: "resource",
    buffered: true,
});

/** A page cannot list its server's files, so only this script can tell that a missing one is there by another name. */
function tellOfNearMisses(files: string[]): void {
    for (const wanted of requested) {
        const near = files.includes(wanted) ? undefined : nearMiss(wanted, files);
        const name = near?.replaceAll("%", "%25"); // or the browser would take it for an escape
        if (name) console.error("%s", `limner: there is no file "${wanted}", but there is "${near}". Write "${name}"`);
    }
    requested.clear();
}

async function takeIn(site: Site): Promise<void> {
    tellOfNearMisses(Object.keys(site.changedIn));
    if (site.run !== run) return location.reload(); // `limner run` has been started again
    // The files that change meanwhile are taken in once the code compiles.
    if (site.compileErrors) return showBanner(`${site.compileErrors}\nThe page reloads when this is mended.`);
    if (site.version <= seen) return;
    const since = (old: number): string[] => Object.keys(site.changedIn).filter((file) => site.changedIn[file] > old);
    for (const file of since(seen)) if (!(await reloadsInPlace(file).catch(() => false))) mustReload = true;
    const outcome = "The game goes on as it was until this is mended.";
    if (mustReload && (await areSound(since(loaded).filter(isCode), outcome))) location.reload();
    seen = site.version;
}

async function follow(): Promise<never> {
    const scripts = Array.from(document.scripts, (script) => fileOf(script.src) ?? "");
    const own = scripts.filter((file) => isCode(file) && !/^limner(-live|-modules)?\.js$/.test(file));
    await areSound([page, ...own], "The game starts when this is mended.").catch(() => {});
    for (;;) {
        let pause = 150;
        try {
            await takeIn((await (await fetch("/limner-live.json")).json()) as Site);
        } catch {
            pause = 500; // `limner run` has ended or restarts its rooms, and may come back
        }
        // Not setTimeout(), which goes by ticks in a game that is recorded or replayed.
        await new Promise((resume) => AbortSignal.timeout(pause).addEventListener("abort", resume));
    }
}

void follow();
