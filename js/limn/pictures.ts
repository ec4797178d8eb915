// The imports of src/script/page_images.cpp: the browser loads and keeps the images.
import { bytes, reply, textAt } from "../host/memory";
import { core, putNumbers } from "./core";
import { checkRoom, refuse } from "./faults";

/** What a game may show in place of a file. */
export type Drawable = HTMLImageElement | HTMLCanvasElement | OffscreenCanvas | ImageBitmap;

export interface Picture {
    name: string;
    source: Drawable;
    /** Its place among them all. */
    index: number;
    /** Of the core's Image. */
    address?: number;
    /** Until it has loaded or failed. */
    loading?: Promise<void>;
    failed?: boolean;
    /** An SVG file, which stays sharp at any size only while it is not made pixels. */
    isDrawing?: boolean;
    /** A file that has loaded, in the form that Canvas 2D draws fastest. */
    bitmap?: ImageBitmap;
    /** A file's, once it has loaded. Asking the browser in each draw is slower. */
    size?: { width: number; height: number };
}

export const pictures: Picture[] = [];
const known = new Map<unknown, Picture>();
/** Stand-ins for addresses, such as the data: URLs of a map's images. */
export const aliases = new Map<string, string>();
/** How many times the core has asked for one that was loading. */
export let misses = 0;

/** It is made only now, since what the core makes as it tries a map may be undone. */
export function imageOf(picture: Picture | undefined): number {
    return picture ? (picture.address ??= (checkRoom(), core.nameImage(reply(picture.name)))) : 0;
}

function add(key: unknown, name: string, source: Drawable): Picture {
    const picture = { name, source, index: pictures.length };
    pictures.push(picture);
    known.set(key, picture);
    return picture;
}

/** A map names files, in which these signs are not an address's. */
export const addressOfFile = (name: string): string => name.replace(/[#?]|%(?![\da-f]{2})/gi, encodeURIComponent);

/** Call when a picture's file has loaded. */
export function keepBitmap(picture: Picture, image: HTMLImageElement): void {
    picture.size = { width: image.width, height: image.height };
    // Not a picture so large that a second copy would count.
    if (image.width * image.height <= 2 ** 20 && !picture.isDrawing)
        createImageBitmap(image).then(
            (bitmap) => picture.source === image && (picture.bitmap = bitmap),
            () => {},
        );
}

function open(path: string, address = path): Picture {
    const image = new Image();
    const picture = add(path, path, image);
    picture.isDrawing = /\.svg($|[?#])|^data:image\/svg/i.test(address);
    picture.loading = new Promise((resolve) => {
        image.onload = image.onerror = () => {
            picture.loading = undefined;
            picture.failed = !image.naturalWidth;
            keepBitmap(picture, image);
            core.pictureSettled(reply(path));
            resolve();
        };
    });
    image.src = address;
    return picture;
}

export function pictureOf(what: unknown): Picture | undefined {
    if (what instanceof HTMLImageElement) what = what.src;
    if (!what) return undefined;
    if (known.has(what)) return known.get(what);
    if (typeof what === "string") return open(what);
    if (!(what instanceof HTMLCanvasElement || what instanceof OffscreenCanvas || what instanceof ImageBitmap))
        return refuse("an image", what, "a file's address, an img or a canvas");
    const picture = add(what, `canvas ${pictures.length}`, what);
    known.set(picture.name, picture);
    return picture;
}

export const pictureImports = {
    openPicture(text: number, size: number): number {
        const path = textAt(text, size);
        return (known.get(path) ?? open(path, aliases.get(path) ?? addressOfFile(path))).index;
    },
    measurePicture(index: number): number {
        const { source, loading, failed } = pictures[index];
        if (loading) ++misses;
        putNumbers(loading ? [0, 0] : [source.width, source.height]);
        if (failed) return reply("it is missing, or is not an image that this browser reads");
        return Math.max(source.width, source.height) > 16384 ? reply("a side is past the limit of 16384 pixels") : 0;
    },
    readPicture(index: number, to: number, count: number): boolean {
        const { source, isDrawing } = pictures[index];
        const { width, height } = source;
        // A game may draw on its canvas at any time, so no copy of that would stay true.
        if (isDrawing || !(source instanceof HTMLImageElement) || width * height !== count) return false;
        try {
            const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
            context?.drawImage(source, 0, 0);
            bytes.set((context as OffscreenCanvasRenderingContext2D).getImageData(0, 0, width, height).data, to);
            return true;
        } catch {
            return false; // it is from another origin, as any is on a file: page
        }
    },
};
