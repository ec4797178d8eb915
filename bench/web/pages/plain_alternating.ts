import { drawSquare, foreignImage, isOrdinary, pattern } from "../scenes/mix";
import { step } from "../scenes/orbs";
import { loadImage, playPlainly } from "../scenes/plain";

const image = await loadImage("orb.png");
const foreign = await loadImage(foreignImage);

playPlainly((context, orbs) => {
    for (let i = 0; i < orbs.length; ++i) {
        const orb = orbs[i];
        step(orb);
        if (isOrdinary(i)) context.drawImage(image, Math.round(orb.x), Math.round(orb.y));
        else if (pattern === "unreadable") context.drawImage(foreign, Math.round(orb.x), Math.round(orb.y));
        else drawSquare(context, orb);
    }
});
