import { addOrb, Limner, playWithLimner } from "../scenes/limner";
import { bounce } from "../scenes/orbs";

declare global {
    interface Window {
        /** Replaces the oldest orbs, so many in a tick, until `total` have been since the page opened. */
        churn(inTick: number, total: number): Promise<ReturnType<typeof Limner.memory>>;
    }
}

let replaced = 0;
let order: { inTick: number; total: number; done: () => void } | undefined;

window.churn = (inTick, total) =>
    new Promise((resolve) => (order = { inTick, total, done: () => resolve(Limner.memory()) }));

await playWithLimner(
    (orb) => addOrb(orb),
    (orbs) => {
        for (const orb of orbs) bounce(orb);
        if (!order) return;
        for (const end = Math.min(replaced + order.inTick, order.total); replaced < end; ++replaced) {
            const oldest = replaced % orbs.length;
            orbs[oldest].destroy();
            orbs[oldest] = addOrb(orbs[oldest]);
        }
        if (replaced < order.total) return;
        order.done();
        order = undefined;
    },
);
