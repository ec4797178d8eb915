// Builds the benchmark's pages, and serves them on loopback.
import { build, type Plugin } from "esbuild";
import fs from "node:fs/promises";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { preview } from "vite";

export const siteFolder = "build/bench_web/site";
export const coreFile = "build/web/src/limner_script.wasm";

const files = [
    "build/web/limner-engine.mjs",
    "examples/sprites/orb.png",
    "examples/explorer/glimmer.ttf",
    "bench/sprites/ordinary.png",
    "bench/game/art.png",
    "bench/lit/dungeon.png",
    "bench/lit/passes.glsl",
];

export interface Site {
    /** It ends in a slash. */
    url: string;
    /** The same files from another origin, whose images a page may show but not read. */
    foreignUrl: string;
    close(): Promise<unknown>;
}

/** A page that imports the engine's own API gets the module that ships. Any other of Limner's gets the classic script. */
const engineModule = "./limner-engine.mjs";
const shippedEngine: Plugin = {
    name: "shipped engine",
    setup: (bundler) =>
        bundler.onResolve({ filter: /\/js\/entry\/engine$/ }, () => ({ path: engineModule, external: true })),
};

/** The same engine with its names left in, for a profile to show. */
async function bundleReadably(): Promise<void> {
    await build({
        entryPoints: ["js/entry/classic.ts"],
        outfile: `${siteFolder}/limner.js`,
        bundle: true,
        target: "es2022",
        minifySyntax: true,
        banner: { js: '"use strict";' },
        alias: { "limner-core": "./build/web/src/core.txt" },
    });
}

export async function publish(forProfile: boolean): Promise<Site> {
    const { metafile } = await build({
        entryPoints: ["bench/web/pages/*.ts"],
        outdir: siteFolder,
        bundle: true,
        format: "esm",
        conditions: ["production"], // LittleJS's other build is full of assertions
        plugins: [shippedEngine],
        metafile: true,
    });
    await (forProfile ? bundleReadably() : fs.copyFile("build/web/limner.js", `${siteFolder}/limner.js`));
    for (const file of files) await fs.copyFile(file, `${siteFolder}/${path.basename(file)}`);
    for (const [output, { imports }] of Object.entries(metafile.outputs)) {
        const script = output.slice(siteFolder.length + 1);
        const isClassic = script.startsWith("limner_") && !imports.some(({ path }) => path === engineModule);
        const engine = isClassic ? '<script src="limner.js"></script>' : "";
        await fs.writeFile(
            output.replace(/js$/, "html"),
            `<!doctype html><body style="margin: 0; overflow: hidden">${engine}<script type="module" src="${script}"></script>`,
        );
    }

    const serve = () =>
        preview({
            configFile: false,
            appType: "mpa",
            logLevel: "silent",
            build: { outDir: siteFolder },
            preview: { host: "127.0.0.1", port: 0, cors: false },
        });
    const servers = [await serve(), await serve()];
    const [url, foreignUrl] = servers.map(
        ({ httpServer }) => `http://127.0.0.1:${(httpServer.address() as AddressInfo).port}/`,
    );
    return { url, foreignUrl, close: () => Promise.all(servers.map((server) => server.close())) };
}
