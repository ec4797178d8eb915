// The game's files. C++ cannot wait for one, so all are fetched and decoded before it starts. The imports are those
// of src/platform/web/files.cpp.
import { pathBeside } from "../host/formats";
import { bytes, ints, refuse, reply, textAt } from "../host/memory";
import { download, request } from "./download";

interface Asset {
    file: Blob;
    content: Uint8Array<ArrayBuffer>;
    image?: ImageBitmap;
    font?: FontFace;
    address?: string;
}

/** An asset that did not come is its failure, which is told if the game asks for it. */
const assets = new Map<string, Asset | Error>();
let fontCount = 0;

const absent =
    "the game was built with no such file. Check its name, and that it is in the project's assets/ " +
    "(or, with CMake of your own, among the ASSETS of limner_game())";

async function load(path: string, size: number): Promise<Asset> {
    const file = await download(request(`assets/${path}`), size);
    const content = new Uint8Array(await file.arrayBuffer());
    if (/\.(ttf|otf|ttc|woff2?)$/i.test(path)) {
        const font = await new FontFace(`limner-${fontCount++}`, content).load().catch(() => undefined);
        if (font) document.fonts.add(font);
        return { file, content, font };
    }
    // As on the desktop, an image is known by its content and its colours are taken as they stand.
    const image = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => undefined);
    return { file, content, image };
}

/** `sizes` are in bytes, by path. */
export async function loadAssets(sizes: Record<string, number>): Promise<void> {
    const keep = async ([path, size]: [string, number]) =>
        assets.set(path, await load(path, size).catch((error: Error) => error));
    await Promise.all(Object.entries(sizes).map(keep));
}

/** Throws an Error that says why there is none. */
function assetAt(plainPath: string): Asset {
    const asset = assets.get(plainPath) ?? Error(absent);
    if (asset instanceof Error) throw asset;
    return asset;
}

/** Answers an import from an asset, or refuses with the reason why there is none, or with what `use` throws. */
export function withAsset(path: number, size: number, use: (asset: Asset, path: string) => number): number {
    const plainPath = pathBeside("", textAt(path, size));
    try {
        return use(assetAt(plainPath), plainPath);
    } catch (error) {
        return refuse((error as Error).message);
    }
}

/** A URL that gives the asset without another download. */
export function addressOf(path: string): string {
    const asset = assetAt(pathBeside("", path));
    return (asset.address ??= URL.createObjectURL(asset.file));
}

function imageOf({ image }: Asset): ImageBitmap {
    if (!image) throw Error("it is damaged or is not an image");
    return image;
}

/** A context of a canvas that is on no page. */
export function scratch(width: number, height: number): CanvasRenderingContext2D {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    return canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
}

export function replyWithPixels(context: CanvasRenderingContext2D, width: number, height: number): number {
    return reply(new Uint8Array(context.getImageData(0, 0, width, height).data.buffer));
}

export function imageDataAt(address: number, width: number, height: number): ImageData {
    return new ImageData(new Uint8ClampedArray(bytes.buffer, address, 4 * width * height), width);
}

export const assetImports = {
    locateAsset: (path: number, size: number): number => withAsset(path, size, (_, plainPath) => reply(plainPath)),
    readAsset: (path: number, size: number): number => withAsset(path, size, (asset) => reply(asset.content)),
    measureImage: (path: number, size: number, sides: number): number =>
        withAsset(path, size, (asset) => {
            const { width, height } = imageOf(asset);
            ints.set([width, height], sides >> 2);
            return reply("");
        }),
    readImage: (path: number, size: number): number =>
        withAsset(path, size, (asset) => {
            const image = imageOf(asset);
            const context = scratch(image.width, image.height);
            context.drawImage(image, 0, 0);
            return replyWithPixels(context, image.width, image.height);
        }),
    savePng(name: number, size: number, pixels: number, width: number, height: number): void {
        const context = scratch(width, height);
        context.putImageData(imageDataAt(pixels, width, height), 0, 0);
        const link = document.createElement("a");
        link.download = textAt(name, size);
        link.href = context.canvas.toDataURL();
        link.click();
    },
};
