// Holds the first column of a page's tables against a tree of names. docs/contributing.md says how they are read.
import { problem, spell } from "./pages.js";

/** The nodes along a path such as "move.sound", or nothing. */
function follow(owner, name) {
    const nodes = [];
    for (const part of name.split(".")) {
        nodes.push((nodes.at(-1) ?? owner).members.get(part));
        if (!nodes.at(-1)) return;
    }
    return nodes;
}

/** The shortest path of each of Limn's nodes that is not among `listed`. */
function unlisted(top, listed) {
    const paths = new Map([[top, []]]);
    for (const [owner, path] of paths)
        for (const [name, member] of owner.members) if (!paths.has(member)) paths.set(member, [...path, name]);
    return [...paths].filter(([node]) => node.isLimns && !listed.has(node)).map(([, path]) => path.join("."));
}

/** Gives the names that the tables lack, and those in them that do not exist where they are listed. */
export function compare({ cells }, top) {
    const listed = new Set();
    const unknown = [];
    let tableOwner = { node: top };

    for (const cell of cells.filter(({ column }) => column === 0)) {
        if (cell.isHeader) tableOwner = { node: top };
        let owner = tableOwner;
        for (const [, name, ending] of cell.source.matchAll(/`(?:new )?([\w.]*)[^`]*`([:;]?)/g)) {
            const opens = cell.isHeader || ending === ":";
            const isConstructor = name === owner.name;
            const nodes = follow(owner.node, name) ?? (opens ? follow(top, name) : undefined);
            if (!nodes && name && name !== "null" && !isConstructor)
                unknown.push(spell(problem(cell, `${owner.name ?? "the top level"} has no "${name}"`)));
            nodes?.forEach((node) => listed.add(node));

            if (opens && nodes) owner = { name, node: nodes.at(-1) };
            if (ending === ";") owner = tableOwner;
        }
        if (cell.isHeader) tableOwner = owner;
    }
    return { missing: unlisted(top, listed), unknown };
}
