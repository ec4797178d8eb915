// Makes the WebAssembly module in Node, with what a room needs of a system: files, parsers, a clock and a console.
import { webcrypto } from "node:crypto";
import { readFileSync } from "node:fs";
import coreText from "limner-core";
import { SaxesParser } from "saxes";
import { apiImports, startApi } from "../api";
import { describe, inNameOf, Mismatch } from "../api/checks";
import type { Core } from "../api/core";
import { net, script, World } from "../api/generated/bindings";
import type { Functions } from "../api/net_shims";
import { fromText } from "../browser/core_text";
import { decompress } from "../host/decompress";
import { deepest, formatImports, jsonSteps, replyWith, step, xmlText } from "../host/formats";
import { envImports, orElseFailing, wasiImports } from "../host/libc";
import { bytesAt, refuse, reply, textAt, useMemory } from "../host/memory";
import { systemImports } from "../host/system";

function readXml(file: Uint8Array): string {
    const parser = new SaxesParser();
    const steps: string[] = [];
    let depth = 0;
    const addText = (text: string): unknown => depth > 0 && depth < deepest && steps.push(step('"', text));
    parser.on("opentag", ({ name, attributes }) => {
        if (++depth <= deepest)
            steps.push(step("{", name), ...Object.entries(attributes).map(([key, value]) => jsonSteps(key, value, 0)));
    });
    parser.on("closetag", () => depth-- <= deepest && steps.push(step("}")));
    parser.on("text", addText);
    parser.on("cdata", addText);
    parser.write(xmlText(file)).close();
    return steps.join("");
}

const nodeImports = {
    toolsAreOn: (): boolean => false,
    parseXml: (file: number, size: number): number =>
        replyWith("it is not sound XML", () => readXml(bytesAt(file, size))),
    locateAsset: (path: number, size: number): number => reply(textAt(path, size)),
    readAsset(path: number, size: number): number {
        try {
            return reply(readFileSync(textAt(path, size)));
        } catch (error) {
            return refuse((error as Error).message);
        }
    },
};

const loadMap: Functions["loadMap"] = (world, path) => {
    try {
        return inNameOf("net.loadMap()", () => script.readRoomMap(world, path));
    } catch (cause) {
        throw cause instanceof Mismatch
            ? cause
            : Error(`cannot load the map ${describe(path)}: ${(cause as Error).message}`, { cause });
    }
};

export function boot(): void {
    globalThis.crypto ??= webcrypto as Crypto; // Node 18 has no such global
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(fromText(coreText)), {
        gl: orElseFailing({}, "on the server"),
        env: orElseFailing(envImports, "on the server"),
        wasi_snapshot_preview1: orElseFailing(wasiImports, "on the server"),
        limner: orElseFailing(
            { ...systemImports, ...apiImports, ...formatImports, decompress, ...nodeImports },
            "on the server",
        ),
    });
    const module = exports as unknown as Core & { memory: WebAssembly.Memory; _initialize(): void };
    useMemory(module.memory);
    module._initialize();
    startApi(module);
    Object.assign(net, { loadMap, preloadMap: async (path) => loadMap(new World(), path).destroy() } satisfies Omit<
        Functions,
        "replay"
    >);
}
