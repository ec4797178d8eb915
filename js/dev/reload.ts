// Limner.reload(): takes a changed image, sound or map into a game as it plays.
import { openingOf, reopenSound, soundPaths } from "../host/audio";
import { refuse, report, spelt } from "../limn/faults";
import { addressOfFile, keepBitmap, type Picture, pictures } from "../limn/pictures";
import { forgetParts } from "../limn/sketch";
import { loadMap as loadPlainMap, type TiledMap } from "../limn/tiled";
import { withFiles } from "../limn/tiled_files";
import { answeredText, dev, standIn } from "./core";
import { noteLoad, watchImages } from "./loads";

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
/** The `files` that each map was given, by its path. */
const givenFiles = new Map<string, Record<string, string>>();

const openings = new WeakSet<object>();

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

const observer = new PerformanceObserver((list) => noteRequests(list.getEntries()));

/** Call it before the game's own code. */
export function watchFiles(): void {
    observer.observe({ type: "resource", buffered: true });
    watchImages((image) => {
        if (pictures.at(-1)?.source !== image && !isFresh(image.src)) pagesOwn.add(fileAt(image.src));
    });
    standIn({
        readMap: dev.readWatchedMap,
        freeMap: (map) => (dev.forgetMap(map), dev.freeMap(map)),
        newSound(path) {
            const sound = dev.newSound(path);
            for (const opening of soundPaths().map(openingOf)) {
                if (!opening || openings.has(opening)) continue;
                openings.add(opening);
                noteLoad(opening).catch(() => {}); // the core reports it
            }
            return sound;
        },
    });
}

export function loadMap(path: string, files: Record<string, string> = {}): Promise<TiledMap> {
    if (typeof path === "string") givenFiles.set(path, files);
    return noteLoad(loadPlainMap(path, files));
}

async function reloadPicture(picture: Picture, address: URL): Promise<boolean> {
    await picture.loading;
    const image = new Image();
    image.src = freshAddress(address);
    await image
        .decode()
        .catch(() => Promise.reject(Error("it is missing, or is not an image that this browser reads")));
    Object.assign(picture, { source: image, bitmap: undefined, failed: false });
    keepBitmap(picture, image);
    forgetParts();
    dev.forgetPictures();
    return true;
}

/** Their addresses, and the path of each. */
function mapsMadeFrom(file: string): [number, string][] {
    const found: [number, string][] = [];
    for (let index = 0, map; (map = dev.watchedMap(index)); ++index) {
        const parts = answeredText().split("\0").slice(0, -1);
        if (parts.some((part) => names(part, file))) found.push([map, parts[0]]);
    }
    return found;
}

/**
 * Takes up a changed file, by its path from the page's folder. True if that is done, or if the page never used it; false
 * if the page must be loaded again. One that cannot be read is reported, and the game keeps what it had.
 */
export async function reload(path: string): Promise<boolean> {
    if (typeof path !== "string" || /\p{Cs}/u.test(path)) return !!refuse("Limner.reload()", path, "a file's path");
    const address = new URL(`./${path.split("/").map(encodeURIComponent).join("/")}`, document.baseURI);
    const file = fileAt(address.href);
    noteRequests(observer.takeRecords());
    if (pagesOwn.has(file) || [...document.images].some(({ src }) => fileAt(src) === file)) return false;

    const outcomes: boolean[] = [];
    try {
        for (const picture of pictures.filter(({ name }) => names(name, file)))
            outcomes.push(await reloadPicture(picture, address));
        for (const sound of soundPaths().filter((name) => fileAt(name) === file))
            outcomes.push(await reopenSound(sound, freshAddress(address)));
        for (const [map, mapPath] of mapsMadeFrom(file)) {
            await fetch(address, { cache: "reload" }).then((response) => response.blob());
            outcomes.push(await withFiles(givenFiles.get(mapPath) ?? {}, () => !!dev.reloadMap(map)));
        }
    } catch (error) {
        report(`cannot reload ${spelt(path)}: ${(error as Error).message}. The game keeps what it had`);
        return true;
    }
    return outcomes.length > 0 ? outcomes.every(Boolean) : !requested.has(file);
}
