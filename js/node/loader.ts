// Node's module hooks for a room's files, which then load as they do in a page: they import "limner/engine", are modules
// without a package.json that says so, and may be TypeScript or JSON.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import type { LoadHook, ResolveHook } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";

let engine = "";

export function initialize(url: string): void {
    engine = url;
}

const isTypeScript = (url = ""): boolean => /\.m?ts$/.test(url);

export const resolve: ResolveHook = (name, context, next) => {
    if (name === "limner/engine" || name.endsWith("/limner-engine.mjs")) return { url: engine, shortCircuit: true };
    if (!name.startsWith(".") || !isTypeScript(context.parentURL)) return next(name, context);
    const implied = [name.replace(/js$/, "ts"), `${name}.ts`, `${name}.js`, `${name}/index.ts`, `${name}/index.js`];
    const isFile = (each: string): boolean => /\.\w+$/.test(each) && existsSync(new URL(each, context.parentURL));
    return next([name, ...implied].find(isFile) ?? name, context);
};

function compile(file: string): string {
    const flags = ["--format=esm", "--target=es2022", "--sourcemap=inline", "--log-level=error", "--color=false"];
    const options = { cwd: path.dirname(file), encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 } as const;
    try {
        return execFileSync("esbuild", [file, ...flags], options);
    } catch (cause) {
        const { code, stderr } = cause as { code?: string; stderr?: string };
        const missing =
            "rooms in TypeScript need esbuild, which is not on PATH. On Debian or Ubuntu: sudo apt install esbuild";
        throw Error(code === "ENOENT" ? missing : `cannot compile ${file}: ${stderr}`, { cause });
    }
}

export const load: LoadHook = (url, context, next) => {
    if (!url.startsWith("file:") || url.includes("/node_modules/") || !/\.(m?ts|js|json)$/.test(url))
        return next(url, context);
    const file = fileURLToPath(url);
    const text = isTypeScript(url) ? compile(file) : new TextDecoder().decode(readFileSync(file));
    const source = url.endsWith(".json") ? `export default JSON.parse(${JSON.stringify(text)});` : text;
    return { format: "module", source, shortCircuit: true };
};
