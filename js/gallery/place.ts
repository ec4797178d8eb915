// The part of the address after its #, such as "shooter", "js/swarm/game.js" or "arena/server/bot.cpp:12".
import type { Example, Source } from "./catalog";

export interface Place {
    example: Example;
    source: Source;
    /** From 1, or 0 for none. */
    line: number;
}

export function encodePath(path: string): string {
    return path.split("/").map(encodeURIComponent).join("/");
}

export function linkTo(example: Example, source?: Source, line = 0): string {
    return `#${encodePath(source ? `${example.id}/${source.path}` : example.id)}${line ? `:${line}` : ""}`;
}

/** As near as the catalog comes to it: a link may be older than the sources. */
export function placeOf(hash: string, catalog: Example[]): Place {
    const [link, number] = hash.split(":");
    const example = catalog.find((each) => `${link}/`.startsWith(`${linkTo(each)}/`)) ?? catalog[0];
    const source = example.sources.find((each) => linkTo(example, each) === link);
    const line = source && /^\d+$/.test(number) && Number(number) <= source.lines ? Number(number) : 0;
    return { example, source: source ?? example.sources[0], line };
}
