// Opens a sound file: decoded whole where the page may read it and it is short, or else as a media element.

/** A file that media elements play, one for each playing. */
export interface Stream {
    duration: number;
    src: string;
    /** Whether the page may read its samples, as Web Audio must. */
    isReadable: boolean;
    /** Elements that have loaded it, and are not playing. */
    idle: HTMLAudioElement[];
    /** One that the game has, which plays whenever it is idle. */
    preferred?: HTMLAudioElement;
}

/** So large a file is not worth decoding to learn that it is long. */
function isLarge({ headers }: Response, wholeSeconds: number): boolean {
    const bytesPerSecond = headers.get("content-type")?.includes("wav") ? 200_000 : 33_000;
    return Number(headers.get("content-length")) > bytesPerSecond * wholeSeconds;
}

const unplayable = "not a sound that this browser can play";

export function newElement({ src, isReadable }: Pick<Stream, "src" | "isReadable">): HTMLAudioElement {
    const element = new Audio(src);
    if (isReadable && /^https?:/.test(element.src)) element.crossOrigin = "anonymous"; // or Web Audio gets silence
    return element;
}

function openStream(src: string, isReadable: boolean): Promise<Stream> {
    const element = newElement({ src, isReadable });
    return new Promise((resolve, reject) => {
        element.onloadedmetadata = () => resolve({ duration: element.duration, src, isReadable, idle: [element] });
        element.onerror = () => reject(Error(`it is missing, or ${unplayable}`));
    });
}

/** Rejects with an Error that gives the cause. */
export async function openSound(path: string, wholeSeconds: number): Promise<AudioBuffer | Stream> {
    const { href, protocol } = new URL(path, document.baseURI);
    // A browser logs each fetch that it refuses.
    const response = protocol !== "file:" && (await fetch(href).catch(() => null));
    if (!response) return openStream(href, false);
    if (!response.ok) throw Error(`the server answered ${response.status}`);
    if (isLarge(response, wholeSeconds)) {
        await response.body?.cancel();
        return openStream(href, true);
    }
    // Unlike an AudioContext, this one needs no gesture.
    const buffer = await new OfflineAudioContext(1, 1, 48000)
        .decodeAudioData(await response.arrayBuffer())
        .catch(() => {
            throw Error(`it is damaged, or ${unplayable}`);
        });
    return buffer.duration > wholeSeconds ? openStream(href, true) : buffer;
}

/** A browser allows only so many elements that hold a file, and is slow to collect them. */
export function closeElement(element: HTMLAudioElement): void {
    element.removeAttribute("src");
    element.load();
}
