// Loads the engine as a classic script or as a module, and times that.
import { offer, query } from "../scenes/stage";

declare global {
    interface Window {
        startMs: number;
    }
}

const file = `./${query.get("file")}`;
const began = performance.now();
if (file.endsWith(".mjs")) await import(file);
else
    await new Promise((onload) =>
        document.body.append(Object.assign(document.createElement("script"), { src: file, onload })),
    );
window.startMs = performance.now() - began;
offer({ populate: () => undefined });
