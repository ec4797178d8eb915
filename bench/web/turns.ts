// Times pages that are open together and run one at a time, in short turns, since a shared machine's speed drifts
// within seconds.
import type { Address, Chromium, Cost, Tab } from "./chromium";
import { checkOrbs } from "./pictures";
import { mean } from "./report";

export interface Entrant {
    name: string;
    address: Address;
    browser: Chromium;
}

/**
 * Gives each one's mean, since Chromium counts CPU time only in hundredths of a second. All must draw what the first
 * does.
 */
export function timeInTurns(entrants: Entrant[], count: number, turns: number, seconds: number): Promise<Cost[]> {
    async function time(tabs: Tab[]): Promise<Cost[]> {
        const costs: Cost[][] = tabs.map(() => []);
        for (let turn = 0; turn < turns; ++turn) {
            for (const [i, tab] of tabs.entries()) {
                await tab.page.evaluate(() => window.stage.resume());
                await (turn === 0 ? tab.show(count, seconds) : tab.pace(0.1));
                costs[i].push(await tab.cost(seconds));
                await tab.page.evaluate(() => window.stage.pause());
            }
        }
        return costs.map((all) => ({
            cpu: mean(all.map(({ cpu }) => cpu)),
            frames: mean(all.map(({ frames }) => frames)),
            ticks: mean(all.map(({ ticks }) => ticks)),
        }));
    }

    function openRest(tabs: Tab[]): Promise<Cost[]> {
        if (tabs.length === entrants.length) return time(tabs);
        const { name, address, browser } = entrants[tabs.length];
        return browser.visit(address, async (tab) => {
            await checkOrbs(tab, count, name, entrants[0].name);
            await tab.page.evaluate(() => window.stage.pause());
            return openRest([...tabs, tab]);
        });
    }
    return openRest([]);
}
