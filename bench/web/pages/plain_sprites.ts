import { step } from "../scenes/orbs";
import { loadBitmap, playPlainly } from "../scenes/plain";

const image = await loadBitmap("orb.png");

playPlainly((context, orbs) => {
    for (const orb of orbs) {
        step(orb);
        context.drawImage(image, Math.round(orb.x), Math.round(orb.y));
    }
});
