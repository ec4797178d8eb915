// The public declarations of namespace limner, read from Clang's AST.
import { readFileSync } from "node:fs";
const childrenOf = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);
const findValue = (node) => node.value ?? node.inner?.map(findValue).find(Boolean);
function parseComment(source) {
    const lines = source.split("\n").map((line) => line.replace(/^\s*(\/\/\/<?)? ?/, ""));
    const take = (marker) => {
        const at = lines.findIndex((line) => marker.test(line));
        return at < 0 ? undefined : lines.splice(at, 1)[0].replace(marker, "");
    };
    const isInternal = take(/^For the engine's own use\./) !== undefined;
    const [nativeReason, shim] = [take(/^C\+\+ only: /), take(/^In JavaScript, /)];
    const prose = lines.filter((line) => line && !line.startsWith("    ")); // an indented line is a C++ example
    return { text: prose.join(" "), isInternal, nativeReason, shim };
}
/** Reads the declarations of one header. */
class HeaderReader {
    header;
    #source;
    constructor(header) {
        this.header = header;
        this.#source = readFileSync(header);
    }
    #textOf({ range: { begin, end } }) {
        return this.#source.toString("utf8", begin.offset, end.offset + end.tokLen);
    }
    #commentOf(node) {
        const [comment] = childrenOf(node, "FullComment");
        if (!comment)
            return parseComment("");
        const { begin, end } = comment.range;
        return parseComment(this.#source.toString("utf8", begin.offset, this.#source.indexOf("\n", end.offset)));
    }
    /** A parameter that must be callable becomes a std::function, and any other a Component. */
    #substitutes(template) {
        const text = this.#textOf(template);
        return new Map(childrenOf(template, "TemplateTypeParmDecl").map(({ name = "" }) => {
            const called = new RegExp(`invocable<([^>]*)> ${name}\\b`).exec(text)?.[1];
            return [name, called ? `std::function<void (${called})>` : "Component"];
        }));
    }
    #callable(outer, node, named) {
        const parameters = childrenOf(node, "ParmVarDecl").map((parameter) => {
            const text = this.#textOf(parameter);
            const type = /same_as<(\w+)> auto/.exec(text)?.[1] ?? parameter.type.qualType;
            return { name: parameter.name ?? "value", type, fallback: /= (.*)$/s.exec(text)?.[1] };
        });
        const signature = node.type.qualType;
        return {
            ...named,
            kind: node.kind === "CXXConstructorDecl" ? "constructor" : "function",
            parameters,
            result: signature.slice(0, signature.indexOf("(")),
            isConst: /\) const( noexcept)?$/.test(signature),
            isStatic: node.storageClass === "static",
            isExplicit: this.#textOf(node).startsWith("explicit"),
            substitutes: this.#substitutes(outer),
        };
    }
    #enum(node, named) {
        let next = 0;
        const values = childrenOf(node, "EnumConstantDecl").map((each) => {
            next = Number(findValue(each) ?? next);
            return [each.name, next++];
        });
        return { ...named, kind: "enum", values: new Map(values) };
    }
    #class(outer, node, named) {
        const { isPolymorphic = false, isAbstract = false, isAggregate = false } = node.definitionData ?? {};
        const declared = {
            ...named,
            kind: "class",
            members: [],
            bases: (node.bases ?? []).filter(({ access }) => access === "public").map(({ type }) => type.qualType),
            typeParameters: childrenOf(outer, "TemplateTypeParmDecl").map(({ name }) => name),
            hasPrivateData: false,
            isPolymorphic,
            isAbstract,
            isAggregate,
            declaresConstructor: childrenOf(node, "CXXConstructorDecl").some(({ isImplicit }) => !isImplicit),
        };
        this.readMembers(node, declared);
        return declared;
    }
    #declaration(outer, scope) {
        // A template's own declaration comes before its specialisations.
        const isTemplate = outer.kind.endsWith("TemplateDecl");
        const node = isTemplate ? outer.inner?.find(({ kind }) => /^(CXX|FunctionDecl)/.test(kind)) : outer;
        if (!node?.name || node.isImplicit || node.explicitlyDeleted)
            return undefined;
        if (childrenOf(node, "OverrideAttr").length > 0)
            return undefined;
        const comment = this.#commentOf(childrenOf(outer, "FullComment").length > 0 ? outer : node);
        const named = { name: node.name, scope, comment, header: this.header };
        switch (node.kind) {
            case "FunctionDecl":
            case "CXXMethodDecl":
            case "CXXConstructorDecl":
            case "CXXConversionDecl":
                return this.#callable(outer, node, named);
            case "FieldDecl":
                return { ...named, kind: "field", type: node.type.qualType };
            case "VarDecl":
                return { ...named, kind: "constant", type: node.type.qualType };
            case "TypeAliasDecl":
                return { ...named, kind: "alias", type: node.type.qualType };
            case "EnumDecl":
                return this.#enum(node, named);
            case "CXXRecordDecl":
                return node.completeDefinition ? this.#class(outer, node, named) : undefined;
            case "NamespaceDecl": {
                const known = scope.members.find(({ name }) => name === node.name);
                const namespace = known ?? { ...named, kind: "namespace", members: [] };
                this.readMembers(node, namespace);
                return known ? undefined : namespace;
            }
        }
        return undefined;
    }
    readMembers(node, scope) {
        let isPublic = node.tagUsed !== "class";
        for (const child of node.inner ?? []) {
            if (child.kind === "AccessSpecDecl")
                isPublic = child.access === "public";
            if (!isPublic && child.kind === "FieldDecl")
                scope.hasPrivateData = true;
            const declaration = isPublic && child.kind ? this.#declaration(child, scope) : undefined;
            if (declaration)
                scope.members.push(declaration);
        }
    }
}
/** What the headers that `isBound` accepts declare. */
export function readDeclarations(compiler, isBound) {
    const dump = compiler.run("", "-fsyntax-only", "-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=limner");
    const nodes = JSON.parse(`[${dump.replace(/^Dumping .*\n/gm, "").replace(/^\}\n\{/gm, "},{")}]`);
    const top = { kind: "namespace", name: "limner", members: [], header: "", comment: parseComment("") };
    const root = { ...top, scope: undefined };
    let header = "";
    for (const node of nodes) {
        header = node.loc?.file ?? header; // Clang leaves out a file that it has just named
        if (node.kind === "NamespaceDecl" && isBound(header))
            new HeaderReader(header).readMembers(node, root);
    }
    return root;
}
/** The names from namespace limner down, without that one. */
export const pathOf = ({ scope, name }) => (scope ? [...pathOf(scope), name] : []);
