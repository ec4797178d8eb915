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

/** By their files. */
const families = new Map<string, string>();
let filesLoading = 0;

export const fontImports = {
    isLoadingFonts: (): boolean => filesLoading > 0,
    fontFamilyOf(text: number, size: number): number {
        const path = textAt(text, size);
        if (!families.has(path)) {
            const face = new FontFace(`limner-${families.size}`, `url(${JSON.stringify(addressOfFile(path))})`);
            families.set(path, face.family);
            ++filesLoading;
            void face
                .load()
                .then(
                    () => document.fonts.add(face),
                    () => report(`cannot load the font "${path}": it is missing, or is not a font. Using another`),
                )
                .finally(() => {
                    --filesLoading;
                    noticeFonts();
                });
        }
        return reply(families.get(path) as string);
    },
};
