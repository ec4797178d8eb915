import { parseArgs } from "node:util";

export interface Choice {
    parts: string[];
    rounds: number;
    /** The engines to time. None means all. */
    only: string[];
    /** Tries again the set-ups that earlier runs found hopeless. */
    afresh: boolean;
    /** Takes a CPU profile of limner.js in place of the comparison. */
    profile: boolean;
    /** Of things, in a profile, `gpu` or `worlds`. */
    count?: number;
    /** A part of the name of those scenes of `gpu` or `worlds` that are wanted. */
    scene: string;
}

function whole(option: string, text: string, most: number): number {
    const value = Number(text);
    if (Number.isInteger(value) && value >= 1 && value <= most) return value;
    throw Error(`${option} was given "${text}"; expected a whole number from 1 to ${most}`);
}

/** What the command line says. */
export function readChoice(): Choice {
    const { values, positionals } = parseArgs({
        allowPositionals: true,
        options: {
            rounds: { type: "string", default: "3" },
            only: { type: "string", multiple: true, default: [] },
            afresh: { type: "boolean", default: false },
            profile: { type: "boolean", default: false },
            count: { type: "string" },
            scene: { type: "string", default: "" },
        },
    });
    return {
        ...values,
        parts: positionals,
        rounds: whole("--rounds", values.rounds, 100),
        count: values.count === undefined ? undefined : whole("--count", values.count, 4_000_000),
    };
}

/** Those of the names that were asked for, or all if none was. */
export function pick(kind: string, asked: string[], names: string[]): string[] {
    const unknown = asked.find((name) => !names.includes(name));
    if (unknown !== undefined) throw Error(`there is no ${kind} "${unknown}"; expected any of: ${names.join(" ")}`);
    return asked.length > 0 ? asked : names;
}
