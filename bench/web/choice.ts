import { parseArgs } from "node:util";

/** The parts that the command line names, or all of them, and how many rounds. */
export function readChoice(names: string[]): { chosen: string[]; rounds: number } {
    const { values, positionals } = parseArgs({
        allowPositionals: true,
        // The last two are the desktop's, and come here from a run of everything.
        options: { rounds: { type: "string", default: "3" }, count: { type: "string" }, seconds: { type: "string" } },
    });
    const rounds = Number(values.rounds);
    if (!Number.isInteger(rounds) || rounds < 1 || rounds > 100)
        throw Error(`--rounds was given "${values.rounds}"; expected a whole number from 1 to 100`);
    const unknown = positionals.find((name) => !names.includes(name));
    if (unknown !== undefined) throw Error(`there is no part "${unknown}"; expected any of: ${names.join(" ")}`);
    return { chosen: positionals.length > 0 ? positionals : names, rounds };
}
