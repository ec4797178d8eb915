// How a type is spelt in TypeScript.
import type { Api, Argument, BoundClass } from "./api";
import { type Declaration, pathOf } from "./declarations";
import { exactStructs, handConverted, openEnums } from "./policy";
import type { ClassType, Type } from "./types";

/** Whether JavaScript gives the value, or is given it. What it gives may take more forms. */
export type Direction = "in" | "out";

export const lowerFirst = (name: string): string => name[0].toLowerCase() + name.slice(1);

/** A class's own types are beside it, and begin with its name. */
export function ownName({ name, scope }: Declaration): string {
    return scope?.kind === "class" ? ownName(scope) + name : name;
}

export function namespaceOf({ scope }: Declaration): string[] {
    return scope?.kind === "class" ? namespaceOf(scope) : scope ? pathOf(scope) : [];
}

export const fullName = (declaration: Declaration): string =>
    [...namespaceOf(declaration), ownName(declaration)].join(".");

/** `No` is false, so that `if (c.solid)` reads well. */
export const enumLiteral = (name: string): string => (name === "No" ? "false" : JSON.stringify(lowerFirst(name)));

/** An enum such as TimerId, whose values are numbers that the engine hands out. */
export const isOpaque = ({ values }: { values: Map<string, number> }): boolean => values.size === 1;

/** Options are only ever given, so one interface serves. */
export const hasInitType = ({ declaration }: BoundClass): boolean => !declaration.name.endsWith("Options");

const union = (types: string[]): string => [...new Set(types)].join(" | ");

export class TypeNamer {
    constructor(private readonly api: Api) {}

    #className(type: ClassType, direction: Direction): string {
        if (type.generic) return type.generic;
        if (type.declaration.name in handConverted) return type.declaration.name;

        const bound = this.api.classOf(type);
        const name = fullName(type.declaration) + (type.argument ? `<${this.name(type.argument, "out")}>` : "");
        if (this.api.isReference(type)) return name;
        const none = bound.isNullable ? ["null"] : [];
        if (direction === "out") return union([name, ...none]);
        const others = bound.conversions.map(({ parameters: [first] }) => this.name(first.type, "in"));
        return union([!bound.isHandle && hasInitType(bound) ? `${name}Init` : name, ...others, ...none]);
    }

    name(type: Type, direction: Direction): string {
        const none = direction === "in" ? "null | undefined" : "null";
        switch (type.kind) {
            case "void":
            case "string":
                return type.kind;
            case "bool":
                return "boolean";
            case "number":
                return direction === "in" && type.name === "std::uint64_t" ? "number | bigint" : "number";
            case "enum": {
                const isOpen = direction === "in" && openEnums.includes(type.declaration.name);
                return fullName(type.declaration) + (isOpen ? " | number" : "");
            }
            case "class":
                return this.#className(type, direction) + (type.indirection === "*" ? ` | ${none}` : "");
            case "optional":
            case "ref":
                return `${this.name({ ...type.item, indirection: type.kind === "ref" ? "&" : undefined }, direction)} | ${none}`;
            case "list": {
                const item = this.name({ ...type.item, indirection: type.item.indirection && "&" }, direction);
                const isPixels = direction === "in" && item.startsWith("ColorInit");
                return direction === "out"
                    ? `(${item})[]`
                    : `ArrayLike<${item}>${isPixels ? " | Uint8ClampedArray" : ""}`;
            }
            case "map":
                return `Record<string, ${this.name(type.item, direction)}>`;
            case "variant": {
                const tagged = (choice: ClassType): string =>
                    `({ type: "${lowerFirst(choice.declaration.name)}" } & ${this.name(choice, direction)})`;
                return union((type.choices as ClassType[]).map(tagged));
            }
            case "function": {
                const nameOf = (each: Type, i: number): string =>
                    "declaration" in each
                        ? lowerFirst(each.declaration.name) + (each.kind === "class" && i > 0 ? i + 1 : "")
                        : `value${i || ""}`;
                const parameters = type.parameters.map((each, i) => `${nameOf(each, i)}: ${this.name(each, "out")}`);
                return `((${parameters.join(", ")}) => ${this.name(type.result, "in")})`;
            }
        }
    }

    parameters(parameters: Argument[]): string {
        const spell = ({ name, type, fallback }: Argument): string =>
            `${name}${fallback ? "?" : ""}: ${this.name(type, "in")}`;
        return parameters.map(spell).join(", ");
    }

    /** The fields of a class that is copied, as an interface's or a class's. */
    fields(bound: BoundClass, direction: Direction): [Declaration, string][] {
        const mark = direction === "in" && !exactStructs.includes(bound.declaration.name) ? "?" : "";
        return bound.members
            .filter((member) => member.kind === "field")
            .map(({ name, type, declaration }) => [declaration, `${name}${mark}: ${this.name(type, direction)};`]);
    }
}
