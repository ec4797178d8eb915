import { step } from "../scenes/orbs";
import { loadImage, playPlainly } from "../scenes/plain";

const image = await loadImage("orb.png");

playPlainly((context, orbs) => {
    for (const orb of orbs) {
        step(orb);
        context.drawImage(image, Math.round(orb.x), Math.round(orb.y));
    }
});
