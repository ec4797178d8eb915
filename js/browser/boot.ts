// Makes the WebAssembly module, at once, so that the next line of a page can use the engine.
import coreText from "limner-core";
import { apiImports, startApi } from "../api";
import type { Core } from "../api/core";
import { script } from "../api/generated/bindings";
import { type AudioExports, audioImports, useAudioExports } from "../host/audio";
import { decompress } from "../host/decompress";
import { formatImports } from "../host/formats";
import { glImports } from "../host/gl";
import { envImports, orElseFailing, wasiImports } from "../host/libc";
import { reply, textAt, useMemory } from "../host/memory";
import { padImports } from "../host/pads";
import { recordingImports } from "../host/recording";
import { screenImports } from "../host/screen";
import { type SocketExports, socketImports, useSocketExports } from "../host/socket";
import { storageImports } from "../host/storage";
import { systemImports, toolsAreOn } from "../host/system";
import { textImports } from "../host/text";
import { textFieldImports } from "../host/text_field";
import { fromText } from "./core_text";
import { fileImports } from "./files";
import { fontImports } from "./fonts";
import { addressOfFile, aliases, pictureImports } from "./pictures";
import "./room_maps";

/** Hosts and links add to an address as they like, so only a page with its tools on takes the tools' flags. */
function readArguments(): number {
    const ignored = /^(record|replay|frames|screenshot|headless|help)$/;
    const flags = [...new URLSearchParams(location.search)]
        .filter(([name]) => !ignored.test(name) && (toolsAreOn() || !/^(seed|overlay)$/.test(name)))
        .map(([name, value]) => `--${name}${value && "="}${value}`.replaceAll("\0", ""));
    return reply(["game", ...flags, ""].join("\0"));
}

const pageImports = {
    readArguments,
    readProjectId: (): number => reply(document.querySelector<HTMLMetaElement>("meta[name=limner-id]")?.content ?? ""),
    /** A page keeps its own title, unless the game gives one. */
    setTitle: (text: number, size: number): unknown =>
        textAt(text, size) === "Limner" || screenImports.setTitle(text, size),
    // Input is given to the core as it comes, in js/browser/stage.ts, and so none waits.
    readGamepads: (): void => {},
    takeEvent: (): boolean => false,
};

/** `moreImports` are those of Limn's dialect. */
export function boot(moreImports: WebAssembly.ModuleImports = {}): void {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(fromText(coreText)), {
        gl: glImports,
        env: orElseFailing(envImports),
        wasi_snapshot_preview1: orElseFailing(wasiImports),
        limner: orElseFailing({
            ...systemImports,
            ...apiImports,
            ...audioImports,
            ...formatImports,
            decompress,
            ...recordingImports,
            ...screenImports,
            ...socketImports,
            ...storageImports,
            ...textImports,
            ...textFieldImports,
            ...padImports,
            ...fileImports,
            ...fontImports,
            ...pictureImports,
            ...pageImports,
            ...moreImports,
        }),
    });
    const module = exports as unknown as Core &
        AudioExports &
        SocketExports & { memory: WebAssembly.Memory; _initialize(): void };
    useMemory(module.memory);
    module._initialize();
    startApi(module);
    useAudioExports(module, (path) => aliases.get(path) ?? addressOfFile(path));
    useSocketExports(module);
    // The second is `limner run`'s, as a headless run ends.
    for (const type of ["pagehide", "limner-end"]) addEventListener(type, () => script.reportSkippedMessages(true));
}
