// Builds the benchmark's pages, and serves them on loopback.
import { build } from "esbuild";
import fs from "node:fs/promises";
import type { AddressInfo } from "node:net";
import { preview } from "vite";

export const siteFolder = "build/bench_web/site";

export interface Site {
    /** It ends in a slash. */
    url: string;
    /** The same files from another origin, whose images a page may show but not read. */
    foreignUrl: string;
    close(): Promise<unknown>;
}

export async function publish(): Promise<Site> {
    const { metafile } = await build({
        entryPoints: ["bench/web/pages/*.ts"],
        outdir: siteFolder,
        bundle: true,
        format: "esm",
        conditions: ["production"], // LittleJS's other build is full of assertions
        metafile: true,
    });
    await fs.copyFile("build/web/limner.js", `${siteFolder}/limner.js`);
    await fs.copyFile("examples/sprites/orb.png", `${siteFolder}/orb.png`);
    for (const output of Object.keys(metafile.outputs)) {
        const script = output.slice(siteFolder.length + 1);
        const engine = script.startsWith("limner_") ? '<script src="limner.js"></script>' : "";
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
