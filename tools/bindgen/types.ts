// C++ types, from their spelling to what they mean.
import { type Class, type Declaration, type Enum, pathOf, type Scope } from "./declarations";

export type Type = { isConst?: boolean; indirection?: "&" | "*" } & (
    | { kind: "void" | "bool" | "string" }
    | { kind: "number"; name: string }
    | { kind: "enum"; declaration: Enum }
    /** `generic` is the template parameter that it stands for, and `argument` is its own. */
    | { kind: "class"; declaration: Class; generic?: string; argument?: Type }
    | { kind: "optional" | "list" | "map" | "ref"; item: Type; cpp: string }
    | { kind: "variant"; choices: Type[]; cpp: string }
    | { kind: "function"; parameters: Type[]; result: Type; cpp: string }
);

export type ClassType = Type & { kind: "class" };
/** A template's parameters. A string is a type that is yet to be read. */
export type Substitutes = ReadonlyMap<string, string | Type>;

const numbers = /^(double|float|int|char|std::(u?int(8|16|32|64)_t|size_t))$/;

/** As C++ looks a name up: in a scope, and then in each round it. */
function lookUp(name: string, scope: Scope): Declaration | undefined {
    for (let outer = scope; outer; outer = outer.scope) {
        let found: Declaration | undefined = outer;
        for (const part of name.replace(/^limner::/, "").split("::")) {
            const members: Declaration[] = found && "members" in found ? found.members : [];
            found = members.find((each) => each.name === part && !/function|constructor|field/.test(each.kind));
        }
        if (found) return found;
    }
    return undefined;
}

/** The type in full, as any namespace may spell it, but without `const`, `&` or `*`. */
export function bareCppName(type: Type): string {
    if ("cpp" in type) return type.cpp;
    if (type.kind === "number") return type.name;
    if (type.kind === "string") return "std::string";
    if (type.kind !== "enum" && type.kind !== "class") return type.kind;
    const argument = type.kind === "class" && type.argument ? `<${bareCppName(type.argument)}>` : "";
    return `::limner::${pathOf(type.declaration).join("::")}${argument}`;
}

export function cppName(type: Type): string {
    const isView = type.kind === "string" && !type.indirection;
    return `${type.isConst ? "const " : ""}${isView ? "std::string_view" : bareCppName(type)}${type.indirection ?? ""}`;
}

class TypeParser {
    readonly #tokens: string[];

    constructor(
        private readonly spelling: string,
        private readonly scope: Scope,
        private readonly substitutes: Substitutes,
    ) {
        this.#tokens = spelling.match(/[\w:]+|\S/g) ?? [];
    }

    #take(token: string): boolean {
        return this.#tokens[0] === token && !!this.#tokens.shift();
    }

    #fail(): never {
        throw Error(`the type ${this.spelling} cannot be bound`);
    }

    #typesUntil(end: string): Type[] {
        const types: Type[] = [];
        for (; !this.#take(end); this.#take(",")) types.push(this.parse());
        return types;
    }

    /** Gives the rest of a template's arguments as they are written. */
    #skipArguments(): string {
        let text = "";
        for (let depth = 1; ;) {
            const token = this.#tokens.shift() ?? this.#fail();
            depth += Number(token === "<") - Number(token === ">");
            if (depth === 0) return text;
            text += token;
        }
    }

    #standard(name: string): Type {
        if (!this.#take("<")) this.#fail();
        if (name === "variant") {
            const choices = this.#typesUntil(">");
            return { kind: "variant", choices, cpp: `std::variant<${choices.map(bareCppName).join(", ")}>` };
        }
        if (name === "map" && (this.parse().kind !== "string" || !this.#take(","))) this.#fail();
        const item = this.parse();
        if (name === "function") {
            const parameters = this.#take("(") ? this.#typesUntil(")") : this.#fail();
            this.#skipArguments();
            const result = item.kind === "string" ? bareCppName(item) : cppName(item); // a view would dangle
            const cpp = `std::function<${result}(${parameters.map(cppName).join(", ")})>`;
            return { kind: "function", parameters, result: item, cpp };
        }
        const rest = this.#skipArguments();
        const held = bareCppName(item) + (item.indirection === "*" ? "*" : "");
        if (name === "optional") return { kind: "optional", item, cpp: `std::optional<${held}>` };
        if (name === "map") return { kind: "map", item, cpp: `std::map<std::string, ${held}${rest}>` };
        if (!/^(vector|span|array|list)$/.test(name)) this.#fail();
        return { kind: "list", item, cpp: `std::${name === "span" ? "vector" : name}<${held}${rest}>` };
    }

    #named(name: string): Type {
        const substitute = this.substitutes.get(name);
        if (typeof substitute === "object") return substitute;
        if (substitute) {
            const type = parseType(substitute, this.scope, this.substitutes);
            return type.kind === "class" ? { ...type, generic: name } : type;
        }
        if (name === "void" || name === "bool") return { kind: name };
        if (name === "std::string" || name === "std::string_view") return { kind: "string" };
        if (numbers.test(name)) return { kind: "number", name };
        if (name.startsWith("std::")) return this.#standard(name.slice("std::".length));

        const declaration = lookUp(name, this.scope);
        if (declaration?.kind === "alias") return parseType(declaration.type, declaration.scope);
        if (declaration?.kind === "enum") return { kind: "enum", declaration };
        if (declaration?.kind !== "class") this.#fail();
        if (declaration.typeParameters.length === 0) return { kind: "class", declaration };

        const [argument = parseType("Component", this.scope)] = this.#take("<") ? this.#typesUntil(">") : [];
        if (declaration.name !== "Ref") return { kind: "class", declaration, argument };
        return { kind: "ref", item: argument, cpp: `::limner::Ref<${bareCppName(argument)}>` };
    }

    parse(): Type {
        const isConst = this.#take("const");
        const type = this.#named(this.#tokens.shift() ?? this.#fail());
        const indirection = (["&", "*"] as const).find((sign) => this.#take(sign));
        if (this.#tokens[0] === "&" || this.#tokens[0] === "*") this.#fail();
        if (type.kind === "number" && type.name === "char" && indirection === "*") return { kind: "string" };
        return { ...type, isConst, indirection };
    }
}

/** Throws an Error for one that JavaScript cannot have. */
export function parseType(spelling: string, scope: Scope, substitutes: Substitutes = new Map()): Type {
    return new TypeParser(spelling, scope, substitutes).parse();
}
