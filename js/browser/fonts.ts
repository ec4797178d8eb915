// Fonts that arrive while a game plays: its own files, and those that the page adds.
import { report } from "../api/generated/bindings";
import { reply, textAt } from "../host/memory";
import { forgetPieces } from "../host/text";
import { addressOfFile } from "./pictures";

/** Each is called when a font has arrived, which changes what was measured without it. */
export const fontListeners = new Set([forgetPieces]);

const tellListeners = (): void => fontListeners.forEach((listener) => listener());
document.fonts.addEventListener("loadingdone", tellListeners);

let fontCount = 0;

/** Call it in each frame, since no event tells of a font that is added once it has loaded. */
export function noticeFonts(): void {
    if (document.fonts.size !== fontCount) tellListeners();
    fontCount = document.fonts.size;
}

/** By their paths. */
const fontFiles = new Map<string, { family: string; loaded: Promise<unknown> }>();
let filesLoading = 0;

const unreadable = "it is missing, or is not a font";

/** `onFailure` counts only if this is the first to ask for the file. */
function openFontFile(path: string, onFailure: () => void): { family: string; loaded: Promise<unknown> } {
    let file = fontFiles.get(path);
    if (file) return file;
    const face = new FontFace(`limner-${fontFiles.size}`, `url(${JSON.stringify(addressOfFile(path))})`);
    ++filesLoading;
    const loaded = face
        .load()
        .then(() => document.fonts.add(face))
        .finally(() => {
            --filesLoading;
            noticeFonts();
        });
    loaded.catch(onFailure);
    fontFiles.set(path, (file = { family: face.family, loaded }));
    return file;
}

/** Settles once text can use the file. */
export const loadFontFile = (path: string): Promise<unknown> =>
    openFontFile(path, () => {}).loaded.catch(() => Promise.reject(Error(unreadable)));

export const fontImports = {
    isLoadingFonts: (): boolean => filesLoading > 0,
    fontFamilyOf(text: number, size: number): number {
        const path = textAt(text, size);
        const onFailure = (): void => report(`cannot load the font "${path}": ${unreadable}. Using another`);
        return reply(openFontFile(path, onFailure).family);
    },
};
