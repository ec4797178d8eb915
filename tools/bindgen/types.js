// C++ types, from their spelling to what they mean.
import { pathOf } from "./declarations";
const numbers = /^(double|float|int|char|std::(u?int(8|16|32|64)_t|size_t))$/;
/** As C++ looks a name up: in a scope, and then in each round it. */
function lookUp(name, scope) {
    for (let outer = scope; outer; outer = outer.scope) {
        let found = outer;
        for (const part of name.replace(/^limner::/, "").split("::")) {
            const members = found && "members" in found ? found.members : [];
            found = members.find((each) => each.name === part && !/function|constructor|field/.test(each.kind));
        }
        if (found)
            return found;
    }
    return undefined;
}
/** The type in full, as any namespace may spell it, but without `const`, `&` or `*`. */
export function bareCppName(type) {
    if ("cpp" in type)
        return type.cpp;
    if (type.kind === "number")
        return type.name;
    if (type.kind === "string")
        return "std::string";
    if (type.kind !== "enum" && type.kind !== "class")
        return type.kind;
    const argument = type.kind === "class" && type.argument ? `<${bareCppName(type.argument)}>` : "";
    return `::limner::${pathOf(type.declaration).join("::")}${argument}`;
}
export function cppName(type) {
    const isView = type.kind === "string" && !type.indirection;
    return `${type.isConst ? "const " : ""}${isView ? "std::string_view" : bareCppName(type)}${type.indirection ?? ""}`;
}
class TypeParser {
    spelling;
    scope;
    substitutes;
    #tokens;
    constructor(spelling, scope, substitutes) {
        this.spelling = spelling;
        this.scope = scope;
        this.substitutes = substitutes;
        this.#tokens = spelling.match(/[\w:]+|\S/g) ?? [];
    }
    #take(token) {
        return this.#tokens[0] === token && !!this.#tokens.shift();
    }
    #fail() {
        throw Error(`the type ${this.spelling} cannot be bound`);
    }
    #typesUntil(end) {
        const types = [];
        for (; !this.#take(end); this.#take(","))
            types.push(this.parse());
        return types;
    }
    /** Gives the rest of a template's arguments as they are written. */
    #skipArguments() {
        let text = "";
        for (let depth = 1;;) {
            const token = this.#tokens.shift() ?? this.#fail();
            depth += Number(token === "<") - Number(token === ">");
            if (depth === 0)
                return text;
            text += token;
        }
    }
    #standard(name) {
        if (!this.#take("<"))
            this.#fail();
        if (name === "variant") {
            const choices = this.#typesUntil(">");
            return { kind: "variant", choices, cpp: `std::variant<${choices.map(bareCppName).join(", ")}>` };
        }
        if (name === "map" && (this.parse().kind !== "string" || !this.#take(",")))
            this.#fail();
        const item = this.parse();
        if (name === "function") {
            const parameters = this.#take("(") ? this.#typesUntil(")") : this.#fail();
            this.#skipArguments();
            const cpp = `std::function<${cppName(item)}(${parameters.map(cppName).join(", ")})>`;
            return { kind: "function", parameters, result: item, cpp };
        }
        const rest = this.#skipArguments();
        const held = bareCppName(item) + (item.indirection === "*" ? "*" : "");
        if (name === "optional")
            return { kind: "optional", item, cpp: `std::optional<${held}>` };
        if (name === "map")
            return { kind: "map", item, cpp: `std::map<std::string, ${held}${rest}>` };
        if (!/^(vector|span|array|list)$/.test(name))
            this.#fail();
        return { kind: "list", item, cpp: `std::${name === "span" ? "vector" : name}<${held}${rest}>` };
    }
    #named(name) {
        const substitute = this.substitutes.get(name);
        if (typeof substitute === "object")
            return substitute;
        if (substitute) {
            const type = parseType(substitute, this.scope, this.substitutes);
            return type.kind === "class" ? { ...type, generic: name } : type;
        }
        if (name === "void" || name === "bool")
            return { kind: name };
        if (name === "std::string" || name === "std::string_view")
            return { kind: "string" };
        if (numbers.test(name))
            return { kind: "number", name };
        if (name.startsWith("std::"))
            return this.#standard(name.slice("std::".length));
        const declaration = lookUp(name, this.scope);
        if (declaration?.kind === "alias")
            return parseType(declaration.type, declaration.scope);
        if (declaration?.kind === "enum")
            return { kind: "enum", declaration };
        if (declaration?.kind !== "class")
            this.#fail();
        if (declaration.typeParameters.length === 0)
            return { kind: "class", declaration };
        const [argument = parseType("Component", this.scope)] = this.#take("<") ? this.#typesUntil(">") : [];
        if (declaration.name !== "Ref")
            return { kind: "class", declaration, argument };
        return { kind: "ref", item: argument, cpp: `::limner::Ref<${bareCppName(argument)}>` };
    }
    parse() {
        const isConst = this.#take("const");
        const type = this.#named(this.#tokens.shift() ?? this.#fail());
        const indirection = ["&", "*"].find((sign) => this.#take(sign));
        if (this.#tokens[0] === "&" || this.#tokens[0] === "*")
            this.#fail();
        if (type.kind === "number" && type.name === "char" && indirection === "*")
            return { kind: "string" };
        return { ...type, isConst, indirection };
    }
}
/** Throws an Error for one that JavaScript cannot have. */
export function parseType(spelling, scope, substitutes = new Map()) {
    return new TypeParser(spelling, scope, substitutes).parse();
}
