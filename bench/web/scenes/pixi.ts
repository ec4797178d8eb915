import { Application, type ApplicationOptions } from "pixi.js";
import { renderer } from "./stage";

export async function startPixi(options: Partial<ApplicationOptions>): Promise<Application> {
    const app = new Application();
    await app.init({ preference: [renderer], antialias: false, ...options });
    document.body.append(app.canvas);
    // The Canvas renderer does not round particles, and filters them unless its context is told not to.
    if (renderer === "canvas")
        (app.canvas.getContext("2d") as CanvasRenderingContext2D).imageSmoothingEnabled = !options.roundPixels;
    return app;
}
