// The imports of src/saves/web/shelf.cpp. An item holds a byte in each character.
import { bytesAt, refuse, reply, textAt } from "./memory";

/** Storage may be turned off, or full. */
function orRefusal(use: () => number): number {
    try {
        return use();
    } catch (error) {
        return refuse((error as Error).message);
    }
}

export const pagePath = (): string => location.pathname.replace(/index\.html$/, "");

export const storageImports = {
    pagePath: (): number => reply(pagePath()),
    readItem: (name: number, size: number): number =>
        orRefusal(() => {
            const item = localStorage.getItem(textAt(name, size));
            return item === null ? 0 : reply(Uint8Array.from(` ${item}`, (letter) => letter.charCodeAt(0)));
        }),
    writeItem: (name: number, size: number, item: number, count: number): number =>
        orRefusal(() => {
            const letters = Array.from(bytesAt(item, count), (byte) => String.fromCharCode(byte));
            localStorage.setItem(textAt(name, size), letters.join(""));
            return 0;
        }),
};
