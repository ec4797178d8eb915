// Limner.reload(): takes a changed image, sound, map or data file into a game as it plays.
import { describe } from "../api/checks";
import { report, script } from "../api/generated/bindings";
import { dataWatchers } from "../browser/data_files";
import { fetchFile, keptFiles, preloadedFiles, withFiles } from "../browser/files";
import { addressOfFile, decodeUnconverted, fetchContent, type Picture, pictures, takeFile } from "../browser/pictures";
import { reopenSound, soundPaths } from "../host/audio";
import { watchImages } from "./loads";

/** Each is called when an image's file has changed. */
export const imageListeners = new Set<() => void>();

/** One name for a file, however an address spells it. */
function fileAt(address: string): string {
    try {
        const { origin, pathname } = new URL(address, document.baseURI);
        return origin + decodeURIComponent(pathname);
    } catch {
        return address;
    }
}

/** A map names files, and a game addresses. */
const names = (name: string, file: string): boolean => [name, addressOfFile(name)].map(fileAt).includes(file);

/** All that the page has asked for, and what of that the engine did not ask for, and so cannot change. */
const requested = new Set<string>();
const pagesOwn = new Set<string>();
let version = 0;
/** Past the browser's caches. */
const freshAddress = (address: URL): string => `${address.href}?limner-reload=${Date.now()}-${++version}`;
const isFresh = (address: string): boolean => address.includes("?limner-reload=");

function noteRequests(entries: PerformanceEntryList): void {
    for (const { name, initiatorType } of entries as PerformanceResourceTiming[]) {
        requested.add(fileAt(name));
        if (initiatorType === "css") pagesOwn.add(fileAt(name));
    }
}

let observer: PerformanceObserver | undefined;

/** Call it before the game's own code. */
export function watchFiles(): void {
    observer = new PerformanceObserver((list) => noteRequests(list.getEntries()));
    observer.observe({ type: "resource", buffered: true });
    watchImages((image) => {
        const isEngines = [...pictures.values()].some(({ file }) => file === image);
        if (!isEngines && !isFresh(image.src)) pagesOwn.add(fileAt(image.src));
    });
}

/** Has the core read again whatever it made from a file. */
const reloadInCore = (name: string): Promise<boolean> => withFiles(() => script.reloadFile(name), undefined, keptFiles);

async function reloadPicture(picture: Picture, address: URL): Promise<boolean> {
    await picture.loading;
    const image = new window.Image();
    image.src = freshAddress(address);
    await image
        .decode()
        .catch(() => Promise.reject(Error("it is missing, or is not an image that this browser reads")));
    takeFile(picture, image, await fetchContent(image), picture.unconverted && (await decodeUnconverted(image)));
    imageListeners.forEach((listener) => listener());
    return reloadInCore(picture.name);
}

const addressOfPath = (path: string): URL =>
    new URL(`./${path.split("/").map(encodeURIComponent).join("/")}`, document.baseURI);

/** Whether the game has a handler for a change to that file. */
export const isWatched = (path: string): boolean =>
    [...dataWatchers.keys()].some((name) => names(name, fileAt(addressOfPath(path).href)));

/**
 * Takes up a changed file, by its path from the page's folder. True if that is done, or if the page never used it; false
 * if the page must be loaded again. One that cannot be read is reported, and the game keeps what it had.
 */
export async function reload(path: string): Promise<boolean> {
    if (typeof path !== "string" || /\p{Cs}/u.test(path))
        return report(`Limner.reload() was given ${describe(path)}; expected a file's path`) ?? false;
    const address = addressOfPath(path);
    const file = fileAt(address.href);
    noteRequests(observer?.takeRecords() ?? []);
    if (pagesOwn.has(file) || [...document.images].some(({ src }) => fileAt(src) === file)) return false;

    const outcomes: boolean[] = [];
    for (const name of preloadedFiles.keys()) if (names(name, file)) preloadedFiles.delete(name);
    try {
        for (const [, take] of [...dataWatchers].filter(([name]) => names(name, file))) {
            take(await fetchFile(address.href, "reload"));
            outcomes.push(true);
        }
        for (const picture of [...pictures.values()].filter(({ name }) => names(name, file)))
            outcomes.push(await reloadPicture(picture, address));
        for (const sound of soundPaths().filter((name) => names(name, file)))
            outcomes.push(await reopenSound(sound, freshAddress(address)));
        for (const name of [...keptFiles.keys()].filter((each) => names(each, file))) {
            keptFiles.set(name, await fetchFile(address.href, "reload"));
            outcomes.push(await reloadInCore(name));
        }
    } catch (error) {
        report(`cannot reload ${describe(path)}: ${(error as Error).message}. The game keeps what it had`);
        return true;
    }
    return outcomes.length > 0 ? outcomes.every(Boolean) : !requested.has(file);
}
