// A game's text, binary and JSON files. src/app/data_files.cpp reads them in the same way for C++.
import { describe, refuse } from "../api/checks";
import { toolsAreOn } from "../host/system";
import { fetchOnce, loadHooks } from "./files";

/** By path, what takes the new bytes of a file that has changed. It throws if it cannot read them. */
export const dataWatchers = new Map<string, (bytes: Uint8Array) => void>();

export function textOf(bytes: Uint8Array): string {
    if (bytes[0] + bytes[1] === 0xff + 0xfe) throw Error("it is UTF-16; save it as UTF-8");
    try {
        return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replaceAll("\r\n", "\n");
    } catch (cause) {
        throw Error("it is not UTF-8; save it as that", { cause });
    }
}

export function jsonOf(bytes: Uint8Array): unknown {
    const text = textOf(bytes);
    try {
        return JSON.parse(text);
    } catch (cause) {
        throw Error(`it is not sound JSON: ${(cause as Error).message.slice(0, 200)}`, { cause });
    }
}

export async function loadDataFile<T>(
    caller: string,
    path: string,
    decode: (bytes: Uint8Array) => T,
    onChange?: ((value: T) => void) | null,
): Promise<T> {
    if (typeof path !== "string") refuse(caller, path, "a file's path");
    if (onChange && typeof onChange !== "function") refuse(caller, onChange, "a function");
    if (onChange && toolsAreOn()) dataWatchers.set(path, (bytes) => onChange(decode(bytes)));
    else dataWatchers.delete(path);
    try {
        return decode(await loadHooks.note(fetchOnce(path)));
    } catch (cause) {
        throw Error(`cannot load the file ${describe(path)}: ${(cause as Error).message}`, { cause });
    }
}
