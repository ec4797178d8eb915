// The imports of src/formats/web/parsers.cpp, but for `decompress`.

import { bytesAt, refuse, reply, textAt } from "./memory";

/** Past TreeBuilder's limit, which then names the cause, and well within the stack. */
export const deepest = 201;

export const step = (sign: string, name = ""): string => `${sign}${name.replaceAll("\0", "")}\0`;

export function jsonSteps(key: string, value: unknown, depth: number): string {
    if (depth > deepest) return "";
    if (value === null) return step("0", key);
    if (typeof value !== "object") {
        const sign = typeof value === "number" ? "#" : typeof value === "boolean" ? "?" : "=";
        return step(sign, key) + step("", String(value));
    }
    const isList = Array.isArray(value);
    const members = isList
        ? value.map((item) => jsonSteps("", item, depth + 1))
        : Object.entries(value).map(([name, member]) => jsonSteps(name, member, depth + 1));
    return step(isList ? "[" : "{", key) + members.join("") + step("}");
}

function xmlSteps(element: Element, depth: number): string {
    let steps = step("{", element.tagName);
    for (const { name, value } of element.attributes) steps += jsonSteps(name, value, 0);
    for (let child = element.firstChild; child && depth < deepest; child = child.nextSibling) {
        if (child instanceof Element) steps += xmlSteps(child, depth + 1);
        else if (child instanceof Text) steps += step('"', child.data);
    }
    return steps + step("}");
}

/** By its byte-order mark, or else its declaration. */
function xmlEncoding(file: Uint8Array): string {
    if (file[0] >= 0xfe) return file[0] === 0xfe ? "utf-16be" : "utf-16le";
    return /^<\?xml[^>]*encoding=.([\w-]+)/.exec(String.fromCharCode(...file.subarray(0, 99)))?.[1] ?? "utf-8";
}

const decode = (file: Uint8Array, encoding: string): string => new TextDecoder(encoding, { fatal: true }).decode(file);

export function xmlText(file: Uint8Array): string {
    const text = decode(file, xmlEncoding(file));
    if (text.includes("<!ENTITY")) throw Error("its DOCTYPE holds definitions, which Tiled never writes");
    return text;
}

function readXml(file: Uint8Array): string {
    const tree = new DOMParser().parseFromString(xmlText(file), "text/xml");
    const error = tree.querySelector("parsererror");
    if (error) throw Error((error.querySelector("div") ?? error).textContent.trim().split("\n")[0]); // Firefox quotes the file
    return xmlSteps(tree.documentElement, 1);
}

export const damaged = "holds compressed data that is damaged";

/** Answers an import. */
export function replyWith(failure: string, read: () => string | Uint8Array): number {
    try {
        return reply(read());
    } catch (error) {
        return refuse(`${failure}: ${(error as Error).message.slice(0, 200)}`);
    }
}

/** A path or an address as another file names it. Unlike `new URL()`, it leaves spaces and accents as they are. */
export function pathBeside(file: string, named: string): string {
    const path = named.replaceAll("\\", "/");
    if (/^(\/|[a-z][\w+.-]+:)/i.test(path)) return path;
    const parts = file.split("/").slice(0, -1);
    for (const part of path.split("/")) {
        if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
        else if (part !== "." && part !== "") parts.push(part);
    }
    return parts.join("/");
}

export const formatImports = {
    parseXml: (file: number, size: number): number =>
        replyWith("it is not sound XML", () => readXml(bytesAt(file, size))),
    parseJson: (file: number, size: number): number =>
        replyWith("it is not sound JSON in UTF-8", () =>
            jsonSteps("", JSON.parse(decode(bytesAt(file, size), "utf-8")), 1),
        ),
    pathBeside: (file: number, fileSize: number, named: number, size: number): number =>
        reply(pathBeside(textAt(file, fileSize), textAt(named, size))),
};
