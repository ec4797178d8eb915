import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

// What limner.js's script tag gives to the examples.
const limner =
    `AnimatedSprite Camera Component Display Limner Mouse Particle ParticleSystem Sound SoundManager Sprite Tctxt
    Tile TileMap fake mouse move state`.split(/\s+/);

export default defineConfig(
    { ignores: ["build", "dist", "**/node_modules", "**/*.tsx"] }, // a .tsx here is one of Tiled's tilesets
    js.configs.recommended,
    { files: ["js/**/*.ts", "bench/**/*.ts"], extends: [typescript.configs.strict] },
    {
        files: ["tests/**/*.js", "bench/**/*.js"],
        languageOptions: { globals: { ...globals.node, ...globals.browser } },
    },
    {
        files: ["examples/js/**/*.js"],
        languageOptions: {
            sourceType: "script",
            globals: { ...globals.browser, ...Object.fromEntries(limner.map((name) => [name, "readonly"])) },
        },
        rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^update$" }] }, // the engine calls it
    },
);
