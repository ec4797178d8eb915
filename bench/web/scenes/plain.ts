// A Canvas 2D loop with no engine, at its cheapest: an opaque canvas, no filtering, and a tick in each frame.
import { background, height, type Orb, width } from "./orbs";
import { countTick, offer, query } from "./stage";

export async function loadImage(src: string): Promise<HTMLImageElement> {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    return image;
}

/** Canvas 2D draws these faster than it does an img. */
export const loadBitmap = async (src: string): Promise<ImageBitmap> => createImageBitmap(await loadImage(src));

/** `frame` moves and draws, on a canvas that has been cleared. */
export function playPlainly<Thing = Orb>(
    frame: (context: CanvasRenderingContext2D, orbs: Thing[]) => void,
    make: (orb: Orb, index: number) => Thing = (orb) => orb as Thing,
): void {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    document.body.append(canvas);
    // Limn's canvas must let the page show through, which costs the compositor more.
    const alpha = query.has("clear");
    canvas.style.background = alpha ? background : "";
    const context = canvas.getContext("2d", { alpha }) as CanvasRenderingContext2D;
    context.imageSmoothingEnabled = false;

    let orbs: Thing[] = [];
    let request = requestAnimationFrame(loop);
    function loop(): void {
        request = requestAnimationFrame(loop);
        countTick();
        context.fillStyle = background;
        context[alpha ? "clearRect" : "fillRect"](0, 0, width, height);
        frame(context, orbs);
    }
    offer({
        populate: (fresh) => (orbs = fresh.map(make)),
        pause: () => cancelAnimationFrame(request),
        resume: () => (request = requestAnimationFrame(loop)),
    });
}
