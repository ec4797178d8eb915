// Display.preload() and unload(), for files that arrive in their own time. C++'s are in src/app/preloader.cpp.
import { describe, refuse } from "../api/checks";
import { guarded } from "../api/errors";
import { type Display, script, Sound } from "../api/generated/bindings";
import { attachmentsOf } from "../api/handle";
import { openingOf } from "../host/audio";
import { dataWatchers } from "./data_files";
import { fetchOnce, loadHooks, preloadedFiles } from "./files";
import { forgetPicture } from "./pictures";

/** What a display has preloaded, and how far the loads behind its loading screen have come. */
class Preloads {
    /** By path, the Images and Sounds that keep their files in memory. */
    readonly kept = new Map<string, object>();
    total = 0;
    settled = 0;
}

function preloadsOf(display: Display): Preloads {
    const own = attachmentsOf(display);
    if (!own.has(Preloads)) own.set(Preloads, new Preloads());
    return own.get(Preloads) as Preloads;
}

/** Rejects with an Error that names the file and the cause. */
async function load(display: Display, path: string): Promise<void> {
    const { kept } = preloadsOf(display);
    const failure = (kind: string) => (cause: Error) =>
        Promise.reject(Error(`cannot load the ${kind} ${describe(path)}: ${cause.message}`));
    switch (script.kindOfAsset(path)) {
        case "image":
            kept.set(path, await display.loadImage(path));
            break;
        case "font":
            await display.loadFont(path);
            break;
        case "sound":
            kept.set(path, new Sound(path));
            await openingOf(path)?.catch(failure("sound"));
            break;
        default:
            preloadedFiles.set(path, await fetchOnce(path).catch(failure("file")));
    }
}

/** `paint` shows a frame, unless the display is running and so will show one itself. */
export async function preload(
    display: Display,
    paths: readonly string[],
    onProgress: ((done: number) => void) | null | undefined,
    paint: () => void,
): Promise<void> {
    if (!Array.isArray(paths) || paths.some((path) => typeof path !== "string"))
        refuse("Display.preload()", paths, "an array of files' paths");
    if (onProgress && typeof onProgress !== "function") refuse("Display.preload()", onProgress, "a function");

    const unique = [...new Set(paths)];
    const screen = preloadsOf(display);
    let settled = 0;
    let paintedAt = -1;
    const showProgress = (): void => {
        if (onProgress) return void guarded(() => onProgress(settled < unique.length ? settled / unique.length : 1));
        if (screen.settled === screen.total) {
            screen.settled = screen.total = 0;
            return script.hideLoading(display);
        }
        const percent = Math.floor((100 * screen.settled) / screen.total);
        if (percent === paintedAt) return;
        paintedAt = percent;
        script.showLoading(display, screen.settled / screen.total);
        paint();
    };

    if (!onProgress) screen.total += unique.length;
    showProgress();
    // A recording waits for each before its next tick, so the game sees the same in every replay.
    const loads = unique.map((path) =>
        loadHooks.note(load(display, path)).finally(() => {
            ++settled;
            if (!onProgress) ++screen.settled;
            showProgress();
        }),
    );
    const failures = (await Promise.allSettled(loads)).flatMap((outcome) =>
        outcome.status === "rejected" ? [(outcome.reason as Error).message] : [],
    );
    if (failures.length > 0) throw Error(failures.join("\n"));
}

export function unload(display: Display, path: string): void {
    if (typeof path !== "string") refuse("Display.unload()", path, "a file's path");
    preloadsOf(display).kept.delete(path);
    preloadedFiles.delete(path);
    dataWatchers.delete(path);
    script.unloadFile(display, path).forEach(forgetPicture);
}
