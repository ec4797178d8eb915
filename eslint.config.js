import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

// What limner.js's script tag gives to a page.
const limner =
    `AnimatedSprite Camera Component Display Limner Mouse Particle ParticleSystem Sound SoundManager Sprite Tctxt
    Tile TileMap ani fake mouse move state`.split(/\s+/);
const readonly = (names) => Object.fromEntries(names.map((name) => [name, "readonly"]));

export default defineConfig(
    { ignores: ["build", "dist", "**/node_modules", "**/*.tsx", "js/api/generated"] }, // a .tsx here is one of Tiled's tilesets
    js.configs.recommended,
    { files: ["js/**/*.ts", "tools/**/*.ts", "bench/**/*.ts"], extends: [typescript.configs.strict] },
    {
        files: ["tests/**/*.js", "bench/**/*.js"],
        languageOptions: { globals: { ...globals.node, ...globals.browser } },
    },
    {
        files: ["tests/web/{api,dev,limn}_*.js", "tests/web/relay*.js", "tests/web/support/limn_page.js"],
        languageOptions: {
            globals: readonly([
                ...limner,
                ..."display comm commp tileComm TCJSgameGameArea TCJSgameVariable".split(" "),
            ]),
        },
    },
    {
        files: ["tests/web/released/*.js"],
        languageOptions: {
            sourceType: "script",
            globals: { ...globals.browser, ...readonly(limner) },
        },
        rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^update$" }] }, // the engine calls it
    },
    {
        files: ["examples/js/**/*.js", "templates/js/**/*.js"],
        languageOptions: { sourceType: "script", globals: { ...globals.browser, Image: "off", Limner: "readonly" } },
    },
    {
        files: ["examples/js/dungeon/**/*.js", "templates/js/multiplayer/**/*.js"],
        languageOptions: { sourceType: "module" },
    },
);
