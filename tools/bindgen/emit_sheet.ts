// Writes docs/cheat-sheet.md: every public name, in both languages, with its comment.
import path from "node:path";
import type { Api, Member, Overload } from "./api";
import { type Class, type Declaration, type Namespace, pathOf } from "./declarations";
import { internalNamespace } from "./policy";
import { enumLiteral, fullName, isOpaque, lowerFirst } from "./ts_types";

/** Each section's page of the manual, and its headers. Those that none lists come last. */
const sections: [title: string, headers: string][] = [
    ["[The display](display.md)", "display world picture"],
    ["[Components](components.md)", "component ref"],
    ["[Motion](motion.md)", "move"],
    ["[Input](input.md)", "input input_event actions"],
    ["[Scenes and time](scenes.md)", "scenes time"],
    ["[Menus and widgets](widgets.md)", "panel box widgets menus theme"],
    ["[The camera](camera.md)", "camera"],
    ["[Text](text.md)", "tctxt font"],
    ["[Drawing](drawing.md)", "canvas color image"],
    ["[Timers and tweens](timers.md)", "tween"],
    ["[Sprites and particles](sprites.md)", "sprite sprite_sheet particles"],
    ["[Maps](maps.md)", "tile_map tile map_layer properties plane static_layer"],
    ["[Groups and solids](collision.md)", "group solid"],
    ["[Paths and chasing](paths.md)", "navigation"],
    ["[Sound](sound.md)", "sound synth"],
    ["[Loading](loading.md)", "json"],
    ["[Saves](saves.md)", "save_data"],
    ["[Replays](replays.md)", "demo"],
    ["[Tests](testing.md)", "test_display"],
    [
        "[Multiplayer](multiplayer.md)",
        "client player shared fields controls match room_finder room storage replay server",
    ],
    ["Geometry, random numbers and reports", ""],
];

interface Row {
    /** Each cell is a list of Markdown phrases. */
    cpp: string[];
    script: string[];
    note: string;
}

const code = (text: string): string => `\`${text}\``;
const cppPath = (declaration: Declaration): string => pathOf(declaration).join("::");
const makeRow = (cpp: string[], script: string[], note: string): Row => ({
    cpp: cpp.map(code),
    script: script.map(code),
    note,
});
const withMembers = (owner: string, members: string[]): string[] => [
    members.length > 0 ? `${code(owner)}: ${members.join(", ")}` : code(owner),
];

/** A function has its parameters. */
function spell(declaration: Declaration, name = declaration.name): string {
    return "parameters" in declaration
        ? `${name}(${declaration.parameters.map((each) => each.name).join(", ")})`
        : name;
}

const callsOf = (name: string, overloads: Overload[]): string[] =>
    overloads.map(({ parameters }) => `${name}(${parameters.map((each) => each.name).join(", ")})`);

/** Of a declaration that JavaScript lacks, or has in a form of its own. A class's members share its row. */
function specialRow(name: string, declaration: Declaration): Row {
    const { text, nativeReason, shim = "" } = declaration.comment;
    const members = (declaration.kind === "class" ? declaration.members : [])
        .filter((each) => !each.comment.isInternal && each.kind !== "constructor" && !each.name.startsWith("operator"))
        .map((each) => code(spell(each)));
    const cpp = withMembers(spell(declaration, name), [...new Set(members)]);
    if (nativeReason) return { cpp, script: [], note: `${text} C++ only: ${nativeReason}` };
    const [, form, note] = /^`(.*?)`(?:: (.*))?/.exec(shim) as string[];
    return { cpp, script: [code(form)], note: note ? `${text} In JavaScript, ${note}` : text };
}

function rowOf(member: Member, prefix: string[]): Row {
    const { name, declaration } = member;
    const [cpp, script] = [[...prefix, declaration.name].join("::"), [...prefix, name].join(".")];
    const row = (cppNames: string[], scriptNames: string[]): Row =>
        makeRow(cppNames, scriptNames, declaration.comment.text);
    switch (member.kind) {
        case "method":
            return row(callsOf(cpp, member.overloads), callsOf(script, member.overloads));
        case "getter":
            return row([`${cpp}()`], [script]);
        case "handler":
            return row(callsOf(cpp, [member.write]), [script]);
        case "indexer":
            return row(["[button]"], [".button"]);
        case "shim":
        case "native":
            return specialRow(cpp, declaration);
        default:
            return row([cpp], [script]);
    }
}

/** Runs such as A to Z and F1 to F12 are given by their ends. */
function listValues(names: string[], literal: (name: string) => string): string[] {
    const seriesOf = (name = ""): string => (/^[A-Z]$/.test(name) ? "letter" : name.replace(/\d+$/, "#"));
    const runs: string[][] = [];
    for (const name of names) {
        if (seriesOf(runs.at(-1)?.[0]) !== seriesOf(name)) runs.push([]);
        runs[runs.length - 1].push(name);
    }
    return runs
        .map((run) => run.map((name) => code(literal(name))))
        .flatMap((run) => (run.length > 4 ? `${run[0]} to ${run.at(-1)}` : run));
}

function rowOfName(declaration: Declaration): Row {
    const names = declaration.kind === "enum" ? [...declaration.values.keys()] : [];
    const values = declaration.kind === "enum" && !isOpaque(declaration) ? listValues(names, enumLiteral) : [];
    return {
        cpp: withMembers(cppPath(declaration), listValues(names, String)),
        script: withMembers(fullName(declaration), values),
        note: declaration.comment.text,
    };
}

/** Names such as `speedX` and `speedY`, or `x` and `width`, have one stem. */
const stemOf = (name: string): string =>
    name.replace(/\(.*/, "`").replace(/(?<=[`a-z])(X|Y|To|Width|Height)`|(?<=`t?)(x|y|width|height)`|left|right/, "");

/** As in the headers, names with no comment share a row, and `y` shares the comment of `x`. */
function mergeRows(rows: Row[]): Row[] {
    const merged: Row[] = [];
    for (const row of rows) {
        const last = merged.at(-1);
        const fits = last?.note ? stemOf(last.cpp[0]) === stemOf(row.cpp[0]) : (last?.cpp.length ?? 0) < 6;
        if (!last || row.note || !fits || row.cpp[0].includes("`: ")) merged.push({ ...row });
        else Object.assign(last, { cpp: [...last.cpp, ...row.cpp], script: [...last.script, ...row.script] });
    }
    return merged;
}

/** Outside backticks, Markdown would take "<" for the start of a tag. */
const escapeText = (text: string): string => text.trim().replace(/`[^`]*`|</g, (part) => (part === "<" ? "\\<" : part));

/** Rows of different groups are never merged. */
function table(...groups: Row[][]): string {
    const cells = groups
        .flatMap(mergeRows)
        .map(({ cpp, script, note }) => [
            [...new Set(cpp)].join(", "),
            [...new Set(script)].join(", "),
            escapeText(note).replaceAll("|", "\\|"),
        ]);
    return [["C++", "JavaScript", ""], ["---", "---", "---"], ...cells]
        .map((line) => `| ${line.join(" | ")} |`.replaceAll("  ", " "))
        .join("\n");
}

/** These are listed after the class that takes them. */
const isOptions = ({ name }: Declaration): boolean => name.endsWith("Options");
const isEvent = ({ scope }: Declaration): boolean => scope?.name === "event";

function eventRow({ name, members, comment }: Class): Row {
    const fields = members.map((each) => each.name);
    const script = `{ ${[`type: "${lowerFirst(name)}"`, ...fields].join(", ")} }`;
    return makeRow([`event::${name}{${fields.join(", ")}}`], [script], comment.text);
}

function classSection(api: Api, declaration: Class): string | undefined {
    const bound = api.classes.get(declaration);
    if (!bound) return undefined;
    const [cpp, script] = [cppPath(declaration), fullName(declaration)];
    const constructors = bound.constructors.map((overload) =>
        makeRow(
            callsOf(declaration.name, [overload]),
            callsOf(`new ${script}`, [overload]),
            overload.declaration.comment.text,
        ),
    );
    // A variadic template is not among the bound members.
    const variadic = declaration.members.filter(
        ({ name, comment }) => comment.shim && !bound.members.some((member) => member.name === name),
    );
    const rows = [
        ...variadic.map((each) => specialRow(each.name, each)),
        ...bound.members.map((member) => rowOf(member, [])),
    ];
    const about = [
        declaration.comment.text,
        bound.parent ? `It has all the members of ${code(bound.parent.declaration.name)}.` : "",
        script === cpp.replaceAll("::", ".") ? "" : `JavaScript calls it ${code(script)}.`,
    ];
    return [`### ${cpp}`, escapeText(about.filter(Boolean).join(" ")), table(constructors, rows)]
        .filter(Boolean)
        .join("\n\n");
}

export function emitCheatSheet(api: Api, root: Namespace): string {
    const all: Declaration[] = [];
    const collect = (scope: Namespace | Class): void => {
        for (const each of scope.members) {
            if (each.comment.isInternal || each.name === internalNamespace) continue;
            all.push(each);
            if ("members" in each && !each.comment.nativeReason && !each.comment.shim) collect(each);
        }
    };
    collect(root);

    // A base that JavaScript does not have by itself is listed with the classes that derive from it.
    const bases = new Set(
        all.flatMap((each) => (each.kind === "class" ? each.bases.map((base) => /\w+(?=<|$)/.exec(base)?.[0]) : [])),
    );
    const isOnlyBase = (each: Class): boolean => bases.has(each.name) && /Fields$|State$/.test(each.name);
    const rankOf = ({ header }: Declaration): [section: number, place: number] => {
        const name = path.basename(header, ".hpp");
        const section = sections.findIndex(([, headers]) => headers.split(" ").includes(name) || !headers);
        return [section, sections[section][1].split(" ").indexOf(name)];
    };
    const free = new Map([...api.namespaces.values()].flat().map((member) => [member.declaration, member]));

    const pages = sections.map(([title], section) => {
        const own = all
            .filter((each) => rankOf(each)[0] === section)
            .sort((a, b) => rankOf(a)[1] - rankOf(b)[1] || Number(isOptions(a)) - Number(isOptions(b)));
        const classes = own.flatMap(
            (each) => (each.kind === "class" && !isOnlyBase(each) && !isEvent(each) && classSection(api, each)) || [],
        );
        const rows = own.flatMap((each): Row[] => {
            const member = free.get(each);
            if (member) return [rowOf(member, pathOf(each).slice(0, -1))];
            if (each.kind === "class" && isEvent(each)) return [eventRow(each)];
            if (each.kind === "class" && (each.comment.nativeReason || each.comment.shim))
                return [specialRow(cppPath(each), each)];
            return each.kind === "enum" || each.kind === "alias" ? [rowOfName(each)] : [];
        });
        const rest = rows.length > 0 ? ["### Functions and types", table(rows)] : [];
        return [`## ${title}`, ...classes, ...rest].join("\n\n");
    });
    return `# Cheat sheet

<!-- Generated by tools/bindgen from the comments in include/limner. Run scripts/cheat-sheet after changing them. -->

Every public name. C++ has them in \`namespace limner\`, and JavaScript on \`Limner\` and in the module \`limner/engine\`.
[javascript.md](javascript.md) gives the few rules by which the two differ, and [the names that only JavaScript has](javascript.md#names-that-only-javascript-has).
Limn's globals have [a page of their own](limn-names.md).

${pages.join("\n\n")}
`;
}
