// The images that the browser loads and keeps, by the names that the core has for them.
import { script } from "../api/generated/bindings";
import { canvasNoise } from "../host/canvas_noise";
import { ints, refuse, reply, textAt } from "../host/memory";
import { pixelsOf, replyWithPixels, savePng } from "../host/pixels";
import { isPng } from "../host/png";

/** What a game may show in place of a file. */
export type Drawable = HTMLImageElement | HTMLCanvasElement | OffscreenCanvas | ImageBitmap;

export interface Picture {
    /** As the core knows it. */
    name: string;
    /** A file's. A canvas is the game's to keep, and is held weakly. */
    file?: HTMLImageElement;
    canvas?: WeakRef<Drawable>;
    /** Until a file has loaded or failed. */
    loading?: Promise<void>;
    failed?: boolean;
    /** An SVG file, which stays sharp at any size only while it is not made pixels. */
    isDrawing?: boolean;
    /** A small file, in the form that Canvas 2D draws fastest. */
    bitmap?: ImageBitmap;
    /** A file's colours as they are stored, with no gamma or profile applied, as the desktop reads them. */
    unconverted?: ImageBitmap;
    /** A PNG file's bytes, where a canvas would add noise to its pixels. */
    content?: Uint8Array;
    /** A file's, once it has loaded. Asking the browser in each draw is slower. */
    size?: { width: number; height: number };
}

/** By name, and a file with a long address by that too. The oldest is first. */
export const pictures = new Map<string, Picture>();
const canvases = new WeakMap<Drawable, Picture>();
/** Stand-ins for addresses, such as the data: URLs of a map's images. */
export const aliases = new Map<string, string>();
/** The loads that the core has found unfinished since this was emptied. */
export const awaited = new Set<Promise<void>>();
let count = 0;

export const sourceOf = (picture: Picture): Drawable | undefined => picture.file ?? picture.canvas?.deref();

/** The core names files, in which these signs are not an address's. */
export const addressOfFile = (name: string): string =>
    /^https?:/i.test(name) ? name : name.replace(/[#?]|%(?![\da-f]{2})/gi, encodeURIComponent);

/** Starts to fetch a loaded PNG's bytes, if they are needed and the page may have them. */
export function fetchContent({ src }: HTMLImageElement): Promise<Uint8Array | undefined> | undefined {
    if (canvasNoise() === "none" || src.startsWith("file:")) return undefined;
    return fetch(src, { cache: "force-cache" })
        .then(async (response) => new Uint8Array(await response.arrayBuffer()))
        .then((content) => (isPng(content) ? content : undefined))
        .catch(() => undefined);
}

/** Decodes a loaded file with no colour conversion, if the browser can. */
export async function decodeUnconverted(file: HTMLImageElement): Promise<ImageBitmap | undefined> {
    if (file.width * file.height > 2 ** 26) return undefined; // the core will refuse it
    return createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => undefined);
}

/** Call it when a picture's file has loaded. */
export function takeFile(
    picture: Picture,
    file: HTMLImageElement,
    content?: Uint8Array,
    unconverted?: ImageBitmap,
): void {
    Object.assign(picture, {
        file,
        content,
        unconverted,
        bitmap: unconverted,
        failed: false,
        size: { width: file.width, height: file.height },
    });
    // Not a picture so large that a second copy would count.
    if (file.width * file.height <= 2 ** 20 && !picture.isDrawing && !unconverted)
        createImageBitmap(file).then(
            (bitmap) => picture.file === file && (picture.bitmap = bitmap),
            () => {},
        );
}

/** Files that nothing uses are kept up to this many pixels, so that one which comes and goes shows at once. */
const mostIdlePixels = 2 ** 24;

function forgetUnused(): void {
    let idlePixels = 0;
    for (const [key, picture] of [...pictures].reverse()) {
        if (picture.loading || picture.canvas?.deref() || script.isImageUsed(picture.name)) continue;
        idlePixels += 1024 + (picture.size ? picture.size.width * picture.size.height : 0);
        if (picture.file && idlePixels <= mostIdlePixels) continue;
        script.forgetImage(picture.name);
        pictures.delete(key);
        picture.file = picture.bitmap = picture.unconverted = picture.content = undefined;
    }
}

/** Frees a file's picture, which is fetched again if it is drawn. Limn's canvas may still hold the old one. */
export function forgetPicture(name: string): void {
    const picture = pictures.get(name);
    if (picture?.file && !picture.loading) pictures.delete(name);
}

/** How many pixels have been added since forgetUnused(). Each picture counts for some, so the search stays rare. */
let addedPixels = 0;

/** Call it between frames. */
export function tidyPictures(): void {
    if (addedPixels < mostIdlePixels / 4 + 1024 * pictures.size) return;
    addedPixels = 0;
    forgetUnused();
}

const unreadable = "it is missing, or is not an image that this browser reads";

function openFile(name: string, address: string, wantsPixels: boolean): Picture {
    const file = new window.Image();
    const picture: Picture = { name, file, isDrawing: /\.svg($|[?#])|^data:image\/svg/i.test(address) };
    pictures.set(name, picture);
    picture.loading = new Promise((resolve) => {
        file.onload = file.onerror = async () => {
            const fetched = file.naturalWidth ? fetchContent(file) : undefined;
            const content = fetched && (await fetched);
            const isForCore = wantsPixels && file.naturalWidth > 0 && !picture.isDrawing;
            const unconverted = isForCore ? await decodeUnconverted(file) : undefined;
            picture.loading = undefined;
            if (file.naturalWidth) takeFile(picture, file, content, unconverted);
            else script.reportImage(name, unreadable);
            picture.failed = !file.naturalWidth;
            addedPixels += 2 ** 14 + file.width * file.height;
            resolve();
        };
    });
    if (wantsPixels && /^https?:/i.test(address)) file.crossOrigin = "anonymous";
    file.src = address;
    return picture;
}

/** One that the core names. */
export const pictureNamed = (name: string, wantsPixels = true): Picture =>
    pictures.get(name) ?? openFile(name, aliases.get(name) ?? addressOfFile(name), wantsPixels);

/** One that a game gives by its address, or draws itself. */
export function pictureOf(what: string | Drawable): Picture {
    if (what instanceof HTMLImageElement) what = what.src;
    if (typeof what === "string") {
        // The core is spared a data: URL's megabytes.
        const picture =
            pictures.get(what) ??
            openFile(what.length > 200 ? `${what.slice(0, 40)}... ${++count}` : what, what, false);
        pictures.set(what, picture);
        return picture;
    }
    const picture = canvases.get(what) ?? { name: `canvas ${++count}`, canvas: new WeakRef(what) };
    if (!canvases.has(what)) addedPixels += 2 ** 14;
    canvases.set(what, picture);
    pictures.set(picture.name, picture);
    return picture;
}

export const pictureImports = {
    measureImage(text: number, size: number, sides: number): number {
        const picture = pictureNamed(textAt(text, size));
        const { width = 0, height = 0 } = (!picture.loading && sourceOf(picture)) || {};
        if (picture.loading) awaited.add(picture.loading);
        ints.set([width, height], sides >> 2);
        if (picture.failed) return refuse(unreadable);
        return Math.max(width, height) > 16384 ? refuse("a side is past the limit of 16384 pixels") : reply("");
    },

    readImage(text: number, size: number): number {
        const picture = pictureNamed(textAt(text, size));
        const source = picture.unconverted ?? (sourceOf(picture) as Drawable);
        try {
            return replyWithPixels(pixelsOf(source, source.width, source.height, picture.content));
        } catch (error) {
            if (!(error instanceof DOMException)) return refuse((error as Error).message);
            return refuse("a page that is opened from disk may not read it. Play it with `limner run`, or export it");
        }
    },

    savePng,
};
