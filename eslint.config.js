import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
    { ignores: ["build", "dist", "**/node_modules", "**/*.tsx"] }, // a .tsx here is one of Tiled's tilesets
    js.configs.recommended,
    { files: ["js/**/*.ts", "bench/**/*.ts"], extends: [typescript.configs.strict] },
    { files: ["tests/**/*.js", "bench/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
);
