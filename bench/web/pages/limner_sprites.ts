// Each orb is a Component. In every tick the game reads its place, and turns it back at an edge; the engine moves it.
import { addOrb, playWithLimner } from "../scenes/limner";
import { bounce } from "../scenes/orbs";

await playWithLimner(
    (orb) => addOrb(orb),
    (orbs) => {
        for (const orb of orbs) bounce(orb);
    },
);
