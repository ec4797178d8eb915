import { side, spinning, stepSpinner } from "../scenes/orbs";
import { loadBitmap, playPlainly } from "../scenes/plain";

const image = await loadBitmap("orb.png");
const half = side / 2;

playPlainly((context, orbs) => {
    context.imageSmoothingEnabled = true;
    for (const orb of orbs) {
        stepSpinner(orb);
        const cos = Math.cos(orb.angle) * orb.scale;
        const sin = Math.sin(orb.angle) * orb.scale;
        context.setTransform(cos, sin, -sin, cos, orb.x + half, orb.y + half);
        context.drawImage(image, -half, -half);
    }
    context.resetTransform();
}, spinning);
