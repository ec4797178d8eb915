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
    ["[Input](input.md)", "input input_event"],
    ["[The camera](camera.md)", "camera"],
    ["[Text and drawing](drawing.md)", "canvas tctxt font color image"],
    ["[Timers and tweens](timers.md)", "tween"],
    ["[Sprites and particles](sprites.md)", "sprite sprite_sheet particles"],
    ["[Maps](maps.md)", "tile_map tile map_layer properties plane static_layer"],
    ["[Groups and solids](collision.md)", "group solid"],
    ["[Sound](sound.md)", "sound"],
    ["[Saves](saves.md)", "save_data"],
    ["[Tests](testing.md)", "test_display"],
    ["[Multiplayer](multiplayer.md)", "client player shared controls match room_finder room server"],
    ["Numbers and the rest", ""],
];

interface Row {
    cpp: string[];
    script: string[];
    note: string;
}

const code = (text: string): string => `\`${text}\``;
const cppPath = (declaration: Declaration): string => pathOf(declaration).join("::");

function callsOf(name: string, overloads: Overload[]): string[] {
    return [
        ...new Set(overloads.map(({ parameters }) => `${name}(${parameters.map((each) => each.name).join(", ")})`)),
    ];
}

/** Of a declaration that JavaScript lacks, or has in a form of its own. */
function specialRow(cpp: string, { comment: { text, nativeReason, shim = "" } }: Declaration): Row {
    if (nativeReason) return { cpp: [cpp], script: [], note: `${text} C++ only: ${nativeReason}` };
    const [, form, note] = /^`(.*?)`(?:: (.*))?/.exec(shim) as string[];
    return { cpp: [cpp], script: [form], note: note ? `${text} In JavaScript, ${note}` : text };
}

function rowOf(member: Member, prefix: string[]): Row {
    const { name, declaration } = member;
    const [cpp, script] = [[...prefix, declaration.name].join("::"), [...prefix, name].join(".")];
    const row = (cppNames: string[], scriptNames: string[]): Row => ({
        cpp: cppNames,
        script: scriptNames,
        note: declaration.comment.text,
    });
    switch (member.kind) {
        case "method":
            return row(callsOf(cpp, member.overloads), callsOf(script, member.overloads));
        case "getter":
            return row([`${cpp}()`], [script]);
        case "handler":
            return row(callsOf(cpp, [member.write]), [script]);
        case "indexer":
            return row(["[button]"], [".name"]);
        case "shim":
        case "native":
            return specialRow(
                "parameters" in declaration
                    ? `${cpp}(${declaration.parameters.map((each) => each.name).join(", ")})`
                    : cpp,
                declaration,
            );
        default:
            return row([cpp], [script]);
    }
}

function rowOfName(declaration: Declaration): Row {
    const { text } = declaration.comment;
    const names = declaration.kind === "enum" ? [...declaration.values.keys()] : [];
    const values = declaration.kind === "enum" && !isOpaque(declaration) ? names.map(enumLiteral) : [];
    return { cpp: [cppPath(declaration), ...names], script: [fullName(declaration), ...values], note: text };
}

/** As in the headers, names with no comment of their own share a row. */
function table(heading: string[], rows: Row[]): string {
    const merged: Row[] = [];
    for (const row of rows) {
        const last = merged.at(-1);
        if (!last || last.note || row.note || last.cpp.length >= 6) merged.push(row);
        else
            merged[merged.length - 1] = {
                cpp: [...last.cpp, ...row.cpp],
                script: [...last.script, ...row.script],
                note: "",
            };
    }
    const cells = merged.map(({ cpp, script, note }) => [
        cpp.map(code).join(", "),
        script.map(code).join(", "),
        note
            .trim()
            .replace(/[<|]/g, (sign, at: number, all: string) =>
                sign === "<" && all.slice(0, at).split("`").length % 2 === 0 ? sign : `\\${sign}`,
            ),
    ]);
    return [heading, ["---", "---", "---"], ...cells]
        .map((line) => `| ${line.join(" | ")} |`.replaceAll("  ", " "))
        .join("\n");
}

function classTable(api: Api, declaration: Class): string | undefined {
    const bound = api.classes.get(declaration);
    if (!bound) return undefined;
    const name = fullName(declaration);
    const constructors = bound.constructors.map((overload) => ({
        cpp: callsOf(declaration.name, [overload]),
        script: callsOf(`new ${name}`, [overload]),
        note: overload.declaration.comment.text,
    }));
    const rows = [...constructors, ...bound.members.map((member) => rowOf(member, []))];
    const base = bound.parent ? ` It has all that ${code(bound.parent.declaration.name)} has.` : "";
    const script = declaration.scope?.name === "event" ? `{ type: "${lowerFirst(declaration.name)}" }` : name;
    return table(
        [`C++ ${code(cppPath(declaration))}`, `JavaScript ${code(script)}`, (declaration.comment.text + base).trim()],
        rows,
    );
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
        const own = all.filter((each) => rankOf(each)[0] === section).sort((a, b) => rankOf(a)[1] - rankOf(b)[1]);
        const tables = own.flatMap(
            (each) => (each.kind === "class" && !isOnlyBase(each) && classTable(api, each)) || [],
        );
        const rows = own.flatMap((each): Row[] => {
            const member = free.get(each);
            if (member) return [rowOf(member, pathOf(each).slice(0, -1))];
            if (each.kind === "class" && (each.comment.nativeReason || each.comment.shim))
                return [specialRow(cppPath(each), each)];
            return each.kind === "enum" || each.kind === "alias" ? [rowOfName(each)] : [];
        });
        return [`## ${title}`, ...tables, ...(rows.length > 0 ? [table(["C++", "JavaScript", ""], rows)] : [])].join(
            "\n\n",
        );
    });
    return `# Cheat sheet

<!-- Generated by tools/bindgen from the comments in include/limner. Run scripts/cheat-sheet after changing them. -->

Every public name. C++ has them in \`namespace limner\`, and JavaScript on \`Limner\` and in the module \`limner/engine\`.
[javascript.md](javascript.md) gives the few rules by which the two differ. Limn's globals have [a page of their own](limn-names.md).

${pages.join("\n\n")}
`;
}
