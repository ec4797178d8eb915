// Holds a column of the cheat sheet against a tree of names. docs/contributing.md says how the sheet is read.
import { problem, spell } from "./pages.js";

function memberOf(owner, name) {
    return owner.members.get(name) ?? owner.bases.map((base) => memberOf(base, name)).find(Boolean);
}

/** The nodes along a path such as "net::Client" or "move.sound", or nothing. */
function follow(owner, name) {
    const nodes = [];
    for (const part of name.split(/::|\./)) {
        nodes.push(memberOf(nodes.at(-1) ?? owner, part));
        if (!nodes.at(-1)) return;
    }
    return nodes;
}

/** The shortest path of each node that is not among `listed`. */
function unlisted(top, listed, separator) {
    const paths = new Map([[top, []]]);
    for (const [owner, path] of paths)
        for (const [name, member] of owner.members) if (!paths.has(member)) paths.set(member, [...path, name]);
    return [...paths].filter(([node]) => node !== top && !listed.has(node)).map(([, path]) => path.join(separator));
}

/** Gives the names that the column lacks, and those in it that do not exist where it has them. */
export function compare({ cells }, column, top, separator) {
    const listed = new Set();
    const unknown = [];
    let tableOwner = { node: top };

    for (const cell of cells.filter((each) => each.column === column)) {
        if (cell.isHeader) tableOwner = { node: top };
        let owner = tableOwner;
        let previous;
        for (const [, to, name, ending] of cell.source.matchAll(/(to )?`(?:new )?([\w:.]*)[^`]*`([:;]?)/g)) {
            const opens = cell.isHeader || ending === ":";
            const isConstructor = name === owner.name?.split(/::|\./).at(-1);
            const nodes = follow(owner.node, name) ?? (opens ? follow(top, name) : undefined);
            if (!nodes && name && !isConstructor)
                unknown.push(spell(problem(cell, `${owner.name ?? "the top level"} has no "${name}"`)));
            nodes?.forEach((node) => listed.add(node));

            const siblings = [...owner.node.members.keys()];
            if (to && nodes && siblings.includes(previous))
                for (const each of siblings.slice(siblings.indexOf(previous), siblings.indexOf(name)))
                    listed.add(owner.node.members.get(each));
            previous = name;

            if (opens && nodes) owner = { name, node: nodes.at(-1) };
            if (ending === ";") owner = tableOwner;
        }
        if (cell.isHeader) tableOwner = owner;
    }
    return { missing: unlisted(top, listed, separator), unknown };
}
