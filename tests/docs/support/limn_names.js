// The public names of the module limner, as TypeScript sees them.
import path from "node:path";
import ts from "typescript";
import { root } from "../../web/support/browser.js";
import { exportsOf, modules, programOf } from "./modules.js";

const hidden = ts.ModifierFlags.Private | ts.ModifierFlags.Protected;
const isUnder = (folder, declaration) => declaration?.getSourceFile().fileName.startsWith(path.join(root, folder));

function isPublic({ name, declarations: [declaration] = [] }) {
    if (!isUnder("js/", declaration) || !/^[a-z]/i.test(name)) return false;
    const isInternal = ts.getJSDocTags(declaration).some(({ tagName }) => tagName.text === "internal");
    return !isInternal && !(ts.getCombinedModifierFlags(declaration) & hidden);
}

/**
 * A tree of {members, isLimns}, from the exports down. The members of a property are those of its value, and of a
 * function those of its result. One declaration is one node, however it is reached. Those that are not Limn's are the
 * engine's, which the cheat sheet has.
 */
export function limnNames() {
    const program = programOf([modules.limner]);
    const checker = program.getTypeChecker();
    const nodes = new Map();

    function typesOf(symbol) {
        const isType = symbol.flags & (ts.SymbolFlags.Interface | ts.SymbolFlags.TypeAlias);
        const type = (
            isType ? checker.getDeclaredTypeOfSymbol(symbol) : checker.getTypeOfSymbol(symbol)
        ).getNonNullableType();
        const results = [...type.getConstructSignatures(), ...type.getCallSignatures()].map((it) => it.getReturnType());
        return [type, ...results.map((result) => (checker.getAwaitedType(result) ?? result).getNonNullableType())];
    }

    /** An override is the member that it overrides. */
    function original(type, member) {
        const inherited = type.getBaseTypes()?.map((base) => [base, base.getProperty(member.name)]) ?? [];
        const found = inherited.find(([, property]) => property);
        return found ? original(...found) : member;
    }

    function nodeOf(symbol) {
        const [declaration] = symbol.declarations;
        if (nodes.has(declaration)) return nodes.get(declaration);
        const node = { members: new Map(), isLimns: isUnder("js/limn/", declaration) || symbol.name === "Limner" };
        nodes.set(declaration, node);
        for (const type of typesOf(symbol))
            for (const member of type.getProperties().filter(isPublic))
                node.members.set(member.name, nodeOf(original(type, member)));
        return node;
    }

    return { members: new Map(exportsOf(program, modules.limner).map(({ name, symbol }) => [name, nodeOf(symbol)])) };
}
