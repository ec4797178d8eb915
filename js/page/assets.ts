// The game's files. C++ cannot wait for one, so all are fetched and decoded before it starts. The imports are those
// of src/platform/web/files.cpp.
import { nearMiss } from "../host/file_names";
import { pathBeside } from "../host/formats";
import { ints, refuse, reply, textAt } from "../host/memory";
import { pixelsOf, replyWithPixels, savePng } from "../host/pixels";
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

function absence(plainPath: string): Error {
    const near = nearMiss(plainPath, assets.keys());
    return Error(near ? `there is no such file, but there is "${near}". Write its name exactly` : absent);
}

/** Throws an Error that says why there is none. */
function assetAt(plainPath: string): Asset {
    const asset = assets.get(plainPath) ?? absence(plainPath);
    if (asset instanceof Error) throw asset;
    return asset;
}

/** Answers an import from an asset, or refuses with the reason why there is none, or with what `use` throws. */
function withAsset(path: number, size: number, use: (asset: Asset, path: string) => number): number {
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

function imageOf({ image, content }: Asset): ImageBitmap {
    if (image) return image;
    if (/^[^\0]*<svg/.test(String.fromCharCode(...content.subarray(0, 4096))))
        throw Error("it is an SVG file, which only a JavaScript game can show. Save it as a PNG");
    throw Error("it is damaged or is not an image");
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
            return replyWithPixels(pixelsOf(image, image.width, image.height, asset.content));
        }),
    savePng,
    isLoadingFonts: (): boolean => false,
    fontFamilyOf: (path: number, size: number): number =>
        withAsset(path, size, ({ font }) => {
            if (!font) throw Error("it is damaged or is not a TrueType, OpenType or WOFF font");
            return reply(font.family);
        }),
};
