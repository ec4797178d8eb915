import { execFileSync } from "node:child_process";

/** Applies Playwright's `clip` and `scale` options to a PNG of the whole viewport, taken at that pixel ratio. */
export function cropScreenshot(png, pixelRatio, { clip, scale } = {}) {
    const steps = [];
    if (clip) {
        const [x, y, width, height] = [clip.x, clip.y, clip.width, clip.height].map((n) => Math.round(n * pixelRatio));
        steps.push("-crop", `${width}x${height}+${x}+${y}`, "+repage");
    }
    if (scale === "css" && pixelRatio !== 1) steps.push("-scale", `${100 / pixelRatio}%`);
    if (steps.length === 0) return png;
    return execFileSync("convert", ["png:-", ...steps, "png24:-"], { input: png, maxBuffer: 1e8 });
}
