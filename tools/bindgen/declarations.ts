// The public declarations of namespace limner, read from Clang's AST.
import { readFileSync } from "node:fs";
import type { Compiler } from "./compiler";

/** What a declaration's comment says. Three of its sentences tell the generator what to do. */
export interface Comment {
    text: string;
    /** "For the engine's own use." */
    isInternal: boolean;
    /** "C++ only: REASON" */
    nativeReason?: string;
    /** "In JavaScript, `FORM`: NOTE": js/api/shims.ts declares it by hand. */
    shim?: string;
}

interface Named {
    name: string;
    scope: Scope;
    comment: Comment;
    header: string;
}

export interface Parameter {
    name: string;
    type: string;
    /** As it is written. */
    fallback?: string;
}

export interface Callable extends Named {
    kind: "function" | "constructor";
    parameters: Parameter[];
    result: string;
    isConst: boolean;
    isStatic: boolean;
    isExplicit: boolean;
    /** Each template parameter, with the type that stands for it. */
    substitutes: Map<string, string>;
}

export interface Value extends Named {
    kind: "field" | "constant" | "alias";
    type: string;
}

export interface Enum extends Named {
    kind: "enum";
    values: Map<string, number>;
}

export interface Namespace extends Named {
    kind: "namespace";
    members: Declaration[];
}

export interface Class extends Named {
    kind: "class";
    members: Declaration[];
    bases: string[];
    typeParameters: string[];
    hasPrivateData: boolean;
    isPolymorphic: boolean;
    isAbstract: boolean;
    isAggregate: boolean;
    declaresConstructor: boolean;
}

export type Scope = Namespace | Class | undefined;
export type Declaration = Callable | Value | Enum | Namespace | Class;

interface Place {
    offset: number;
    tokLen: number;
    file?: string;
}

interface Node {
    kind: string;
    name?: string;
    loc?: Place;
    range: { begin: Place; end: Place };
    type: { qualType: string };
    inner?: Node[];
    value?: string;
    access?: string;
    tagUsed?: string;
    init?: string;
    storageClass?: string;
    isImplicit?: boolean;
    explicitlyDeleted?: boolean;
    completeDefinition?: boolean;
    bases?: { access: string; type: { qualType: string } }[];
    definitionData?: { isPolymorphic?: boolean; isAbstract?: boolean; isAggregate?: boolean };
}

const childrenOf = (node: Node, kind: string): Node[] => (node.inner ?? []).filter((child) => child.kind === kind);
const findValue = (node: Node): string | undefined => node.value ?? node.inner?.map(findValue).find(Boolean);

function parseComment(source: string): Comment {
    const lines = source.split("\n").map((line) => line.replace(/^\s*(\/\/\/<?)? ?/, ""));
    const take = (marker: RegExp): string | undefined => {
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
    readonly #source: Buffer;

    constructor(readonly header: string) {
        this.#source = readFileSync(header);
    }

    #textOf({ range: { begin, end } }: Node): string {
        return this.#source.toString("utf8", begin.offset, end.offset + end.tokLen);
    }

    #commentOf(node: Node): Comment {
        const [comment] = childrenOf(node, "FullComment");
        if (!comment) return parseComment("");
        const { begin, end } = comment.range;
        return parseComment(this.#source.toString("utf8", begin.offset, this.#source.indexOf("\n", end.offset)));
    }

    /** A parameter that must be callable becomes a std::function, and any other a Component. */
    #substitutes(template: Node): Map<string, string> {
        const text = this.#textOf(template);
        return new Map(
            childrenOf(template, "TemplateTypeParmDecl").map(({ name = "" }) => {
                const called = new RegExp(`invocable<([^>]*)> ${name}\\b`).exec(text)?.[1];
                return [name, called ? `std::function<void (${called})>` : "Component"];
            }),
        );
    }

    #callable(outer: Node, node: Node, named: Named): Callable {
        const parameters = childrenOf(node, "ParmVarDecl").map((parameter): Parameter => {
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

    #enum(node: Node, named: Named): Enum {
        let next = 0;
        const values = childrenOf(node, "EnumConstantDecl").map((each): [string, number] => {
            next = Number(findValue(each) ?? next);
            return [each.name as string, next++];
        });
        return { ...named, kind: "enum", values: new Map(values) };
    }

    #class(outer: Node, node: Node, named: Named): Class {
        const { isPolymorphic = false, isAbstract = false, isAggregate = false } = node.definitionData ?? {};
        const declared: Class = {
            ...named,
            kind: "class",
            members: [],
            bases: (node.bases ?? []).filter(({ access }) => access === "public").map(({ type }) => type.qualType),
            typeParameters: childrenOf(outer, "TemplateTypeParmDecl").map(({ name }) => name as string),
            hasPrivateData: false,
            isPolymorphic,
            isAbstract,
            isAggregate,
            declaresConstructor: childrenOf(node, "CXXConstructorDecl").some(({ isImplicit }) => !isImplicit),
        };
        this.readMembers(node, declared);
        return declared;
    }

    #declaration(outer: Node, scope: Namespace | Class): Declaration | undefined {
        // A template's own declaration comes before its specialisations.
        const isTemplate = outer.kind.endsWith("TemplateDecl");
        const node = isTemplate ? outer.inner?.find(({ kind }) => /^(CXX|FunctionDecl)/.test(kind)) : outer;
        if (!node?.name || node.isImplicit || node.explicitlyDeleted) return undefined;
        if (childrenOf(node, "OverrideAttr").length > 0) return undefined;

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
                const known = scope.members.find(({ name }) => name === node.name) as Namespace | undefined;
                const namespace: Namespace = known ?? { ...named, kind: "namespace", members: [] };
                this.readMembers(node, namespace);
                return known ? undefined : namespace;
            }
        }
        return undefined;
    }

    readMembers(node: Node, scope: Namespace | Class): void {
        let isPublic = node.tagUsed !== "class";
        for (const child of node.inner ?? []) {
            if (child.kind === "AccessSpecDecl") isPublic = child.access === "public";
            if (!isPublic && child.kind === "FieldDecl") (scope as Class).hasPrivateData = true;
            const declaration = isPublic && child.kind ? this.#declaration(child, scope) : undefined;
            if (declaration) scope.members.push(declaration);
        }
    }
}

/** What the headers that `isBound` accepts declare. */
export function readDeclarations(compiler: Compiler, isBound: (header: string) => boolean): Namespace {
    const dump = compiler.run("", "-fsyntax-only", "-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=limner");
    const nodes: Node[] = JSON.parse(`[${dump.replace(/^Dumping .*\n/gm, "").replace(/^\}\n\{/gm, "},{")}]`);
    const top = { kind: "namespace", name: "limner", members: [], header: "", comment: parseComment("") };
    const root = { ...top, scope: undefined } as Namespace;
    let header = "";
    for (const node of nodes) {
        header = node.loc?.file ?? header; // Clang leaves out a file that it has just named
        if (node.kind === "NamespaceDecl" && isBound(header)) new HeaderReader(header).readMembers(node, root);
    }
    return root;
}

/** The names from namespace limner down, without that one. */
export const pathOf = ({ scope, name }: Named): string[] => (scope ? [...pathOf(scope), name] : []);
