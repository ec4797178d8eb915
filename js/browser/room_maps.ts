// The maps of a room that runs in a page. A room's constructor cannot wait for a file, so they are fetched beforehand.
import { describe, inNameOf } from "../api/checks";
import { net, script, type TileMap, World } from "../api/generated/bindings";
import type { Functions } from "../api/net_shims";
import { type Answers, withFiles, withFilesAtHand } from "./files";

const preloaded = new Map<string, Answers>();

Object.assign(net, {
    async preloadMap(path) {
        const [answers, world]: [Answers, World] = [new Map(), new World()];
        const read = (): void => inNameOf("net.preloadMap()", () => script.readRoomMap(world, path).destroy());
        await withFiles(read, undefined, answers).catch((cause: Error) => {
            throw Error(`cannot load the map ${describe(path)}: ${cause.message}`, { cause });
        });
        preloaded.set(path, answers);
    },
    loadMap(world, path) {
        const answers = preloaded.get(path);
        if (!answers)
            throw Error(`cannot load the map ${describe(path)}: a page must first await net.preloadMap() for it`);
        return withFilesAtHand(
            (): TileMap => inNameOf("net.loadMap()", () => script.readRoomMap(world, path)),
            answers,
        );
    },
} satisfies Omit<Functions, "replay">);
