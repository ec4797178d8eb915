// The lights and the bloom in Canvas 2D. On their Canvas renderers the peers have neither, so a game would add these.
import { ambient, cssOf, height, lamps, width } from "./dungeon";
import { blank, falloffOf, shrink } from "./peer";
import { visibleFrom } from "./visibility";

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

const [light, bright, core] = [0, 1, 2].map(() => blank(width / shrink, height / shrink, false));
const [small, halo] = [0, 1].map(() => blank(width / shrink / 4, height / shrink / 4, false));
/** Each is at the size that it is drawn at. */
const falloffs = await Promise.all(lamps.map(({ color, radius }) => falloffOf(color, Math.round(radius / shrink))));

function fill(context: Context, color: string, operation: GlobalCompositeOperation): void {
    context.globalCompositeOperation = operation;
    context.fillStyle = color;
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
}

function cover(context: Context, source: Context, operation: GlobalCompositeOperation = "source-over"): void {
    context.globalCompositeOperation = operation;
    context.drawImage(source.canvas, 0, 0, context.canvas.width, context.canvas.height);
}

function blur(context: Context, source: Context): void {
    fill(context, "black", "source-over");
    context.filter = "blur(2px)";
    cover(context, source);
    context.filter = "none";
}

function drawLights(): void {
    fill(light, cssOf(ambient), "source-over");
    light.globalCompositeOperation = "screen";
    light.imageSmoothingEnabled = false;
    lamps.forEach((lamp, i) => {
        light.save();
        light.translate(lamp.x / shrink, lamp.y / shrink);
        light.beginPath();
        for (const { x, y } of visibleFrom(lamp)) light.lineTo(x / shrink, y / shrink);
        light.clip();
        light.drawImage(falloffs[i], -falloffs[i].width / 2, -falloffs[i].height / 2);
        light.restore();
    });
}

function drawBloom(screen: Context): void {
    const threshold = "#999";
    cover(bright, screen);
    fill(bright, threshold, "lighten");
    fill(bright, threshold, "difference");
    // What is over the threshold, 2.5 times. That is cheaper than a filter.
    cover(core, bright);
    core.globalAlpha = 0.5;
    cover(core, bright, "lighter");
    core.globalAlpha = 1;
    cover(bright, core, "lighter");

    blur(core, bright);
    cover(small, core);
    blur(halo, small);
    core.globalAlpha = 0.75;
    cover(core, halo, "lighter");
    core.globalAlpha = 1;
}

/** Call when the engine has drawn the scene. */
export function addEffects(canvas: HTMLCanvasElement): void {
    const screen = canvas.getContext("2d") as CanvasRenderingContext2D;
    drawLights();
    screen.save();
    screen.resetTransform();
    screen.imageSmoothingEnabled = true;
    cover(screen, light, "multiply");
    drawBloom(screen);
    cover(screen, core, "lighter");
    screen.restore();
}
