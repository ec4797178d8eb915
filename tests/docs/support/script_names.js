// The public names of the JavaScript modules, as TypeScript sees them.
import path from "node:path";
import ts from "typescript";
import { root } from "../../web/support/browser.js";
import { modules, programOf } from "./types.js";

const hidden = ts.ModifierFlags.Private | ts.ModifierFlags.Protected;
const isOurs = (declaration) => declaration?.getSourceFile().fileName.startsWith(path.join(root, "js/"));

function isPublic({ name, declarations: [declaration] = [] }) {
    if (!isOurs(declaration) || !/^[a-z]/i.test(name)) return false;
    const isInternal = ts.getJSDocTags(declaration).some(({ tagName }) => tagName.text === "internal");
    return !isInternal && !(ts.getCombinedModifierFlags(declaration) & hidden);
}

/**
 * A tree of {members, bases}, from the exports down. The members of a property are those of its value, and of a function
 * those of its result. One declaration is one node, however it is reached.
 */
export function scriptNames() {
    const program = programOf(Object.values(modules));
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
        const node = { members: new Map(), bases: [] };
        nodes.set(declaration, node);
        for (const type of typesOf(symbol))
            for (const member of type.getProperties().filter(isPublic))
                node.members.set(member.name, nodeOf(original(type, member)));
        return node;
    }

    const exported = Object.values(modules).flatMap((file) =>
        checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))),
    );
    const actual = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
    return { members: new Map(exported.map((symbol) => [symbol.name, nodeOf(actual(symbol))])), bases: [] };
}
