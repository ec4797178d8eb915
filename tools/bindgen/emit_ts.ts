// Writes the TypeScript: the classes, their comments, and the table of calls.
import type { Api, BoundClass, Member, Overload } from "./api";
import { type CallTable, holdsHandles } from "./calls";
import { type Declaration, type Enum, pathOf, type Value } from "./declarations";
import { bigintResults, handConverted, internalNamespace, netShims } from "./policy";
import { CodecWriter, isClass, kindOf } from "./ts_codecs";
import { enumLiteral, fullName, hasInitType, isOpaque, lowerFirst, namespaceOf, ownName, TypeNamer } from "./ts_types";
import { bareCppName, parseType, type Type } from "./types";

/** The view of the memory that holds each type of number, and the power of two that is its size. */
const views: Record<string, [string, number]> = {
    double: ["doubles", 3],
    float: ["floats", 2],
    int: ["ints", 2],
    "std::int16_t": ["shorts", 1],
};

function documented({ comment: { text } }: Declaration, code: string): string {
    return text ? `/** ${text.replaceAll("::", ".")} */\n${code}` : code;
}

const indented = (lines: string[]): string => lines.join("\n").replace(/^(?=.)/gm, "    ");

function inNamespace(path: string[], code: string): string {
    const mark = path[0] === internalNamespace ? "/** @internal */\n" : "";
    return path.length > 0 ? `${mark}export namespace ${path.join(".")} {\n${indented([code])}\n}` : code;
}

export class TsEmitter {
    readonly #types: TypeNamer;
    readonly #codecs: CodecWriter;
    /** The call that makes each class, or -1. */
    readonly #creators = new Map<BoundClass, number>();
    /** Statements that need the classes and the codecs. */
    readonly #setUp: string[] = [];

    /** `shimmed` are the classes for which js/api/shims.ts has an interface. */
    constructor(
        private readonly api: Api,
        private readonly table: CallTable,
        private readonly shimmed: string[],
    ) {
        this.#types = new TypeNamer(api);
        this.#codecs = new CodecWriter(api, table);
    }

    #signatures(prefix: string, overloads: Overload[], result?: string): string[] {
        return overloads.map((overload) => {
            const generics = [...overload.declaration.substitutes].filter(
                ([name, type]) => type === "Component" && /^\w+$/.test(name),
            );
            const parameters = this.#types.parameters(overload.parameters);
            const used = generics.filter(([name]) => new RegExp(`\\b${name}\\b`).test(parameters));
            const head = used.length > 0 ? `<${used.map(([name]) => `${name} extends Component`).join(", ")}>` : "";
            const tail = result ?? `: ${this.#types.name(overload.result, "out")}`;
            return documented(overload.declaration, `${prefix}${head}(${parameters})${tail};`);
        });
    }

    #function(prefix: string, title: string, overloads: Overload[], owner?: BoundClass): string[] {
        const isBigint = bigintResults.includes(title);
        const index = this.table.addOverloads(`${title}()`, overloads, owner, isBigint ? "bits" : undefined);
        return [
            ...this.#signatures(prefix, overloads, isBigint ? ": bigint" : undefined),
            `${prefix}(...args: unknown[]): unknown { return call(${index}, ${owner ? "this" : "null"}, args); }`,
        ];
    }

    /** The read and the write of a field that is a plain number in the memory, if it is one. */
    #directAccess(bound: BoundClass, name: string, type: Type): [string, string] | undefined {
        const { offset = 0, bit } = bound.layout.fields.get(name) ?? {};
        const [title, byte] = [`"${fullName(bound.declaration)}.${name}"`, `bytes[this.#at + ${offset}]`];
        if (bound.isBorrowed) return undefined;
        if (type.kind === "number" && type.name in views) {
            const [view, shift] = views[type.name];
            const slot = `${view}[(this.#at >> ${shift}) + ${offset >> shift}]`;
            const bits = /int/.test(type.name) ? `, ${8 << shift}` : "";
            return [slot, `${slot} = checks.${bits ? "integer" : "number"}(${title}, value${bits})`];
        }
        if (type.kind === "bool") {
            const mask = 1 << (bit ?? 0);
            return [`(${byte} & ${mask}) !== 0`, `${byte} = value ? ${byte} | ${mask} : ${byte} & ~${mask}`];
        }
        if (type.kind !== "enum" || isOpaque(type.declaration)) return undefined;
        const codec = this.#codecs.of(type);
        return [`${codec}.names[${byte}] as never`, `${byte} = checks.enumerator(${title}, value, ${codec})`];
    }

    #handler(name: string, type: Type, write: number): string[] {
        return [
            `get ${name}(): ${this.#types.name(type, "in")} | null | undefined { return handlerOf(this, ${write}); }`,
            `set ${name}(value) { setHandler(this, ${write}, value); }`,
        ];
    }

    #field(bound: BoundClass, name: string, type: Type): string[] {
        const title = `${fullName(bound.declaration)}.${name}`;
        const [given, taken] = [this.#types.name(type, "in"), this.#types.name(type, "out")];
        const direct = this.#directAccess(bound, name, type);
        if (direct) {
            const note = bound.declaration.name === "Component" ? " noteWrite(this.#at);" : "";
            return [`get ${name}(): ${taken} { return ${direct[0]}; }`, `set ${name}(value) { ${direct[1]};${note} }`];
        }

        const held = type.kind === "class" ? this.api.classes.get(type.declaration) : undefined;
        const isConstant = held?.members.every(
            (each) => each.kind !== "field" && !("overloads" in each && !each.overloads[0].declaration.isConst),
        );
        // A class that can be empty, as an Image can, is a shared handle, so a copy of it serves.
        const isView = held?.isHandle && !isConstant && !held.isNullable;
        const gives = isView ? "member" : holdsHandles(this.api, type) ? "elements" : undefined;
        const isWritable = gives !== "elements" && held?.isCopyable !== false;
        const write = (): number =>
            this.table.add({
                name: title,
                self: bound,
                parameters: [{ name: "value", type }],
                body: ([value]) => `self.${name} = ${value}, written(self)`,
                mutates: true,
            });
        if (type.kind === "function") return this.#handler(name, type, write());

        const result: Type = gives ? type : { ...type, isConst: true };
        const read = this.table.add({
            name: title,
            self: bound,
            result,
            body: () => `${gives ? "self" : "std::as_const(self)"}.${name}`,
            gives,
        });
        const writer = isWritable ? write() : undefined;
        const isCopy = !gives && (held ? !held.isHandle : /class|list|map|optional/.test(type.kind));
        const getter =
            gives === "member"
                ? `memberOf(this, ${read})`
                : isCopy
                  ? `liveCopy(this, ${read}, ${writer})`
                  : `call(${read}, this)`;
        return [
            `get ${name}(): ${gives === "elements" ? "readonly " : ""}${taken} { return ${getter} as never; }`,
            ...(isWritable ? [`set ${name}(value: ${given}) { call(${writer}, this, [value]); }`] : []),
        ];
    }

    #indexer(bound: BoundClass, { parameters: [key] }: Overload): string[] {
        const taken = bound.members.map(({ name }) => name);
        const names = [...(key.type as Type & { kind: "enum" }).declaration.values.keys()].map(lowerFirst);
        const free = names.filter((name) => !taken.includes(name));
        const [name, result]: [string, Type] = [fullName(bound.declaration), { kind: "bool" }];
        const read = this.table.add({
            name,
            self: bound,
            parameters: [key],
            result,
            body: ([at]) => `std::as_const(self)[${at}]`,
        });
        const parameters = [key, { name: "value", type: result }];
        const write = this.table.add({
            name,
            self: bound,
            parameters,
            body: ([at, value]) => `self[${at}] = ${value}`,
        });
        this.#setUp.push(`defineIndexer(${name}, ${JSON.stringify(free)}, ${read}, ${write});`);
        return free.map((each) => `declare ${each}: boolean;`);
    }

    #member(bound: BoundClass, member: Member): string[] {
        const { name, declaration } = member;
        const title = `${fullName(bound.declaration)}.${name}`;
        const withComment = ([first, ...rest]: string[]): string[] => [documented(declaration, first), ...rest];
        switch (member.kind) {
            case "constant":
                return withComment([`static readonly ${name} = ${member.value};`]);
            case "field":
                return bound.isHandle ? withComment(this.#field(bound, name, member.type)) : [];
            case "method":
                return this.#function(
                    (member.overloads[0].declaration.isStatic ? "static " : "") + name,
                    title,
                    member.overloads,
                    bound,
                );
            case "handler":
                return withComment(
                    this.#handler(
                        name,
                        member.write.parameters[0].type,
                        this.table.addOverloads(title, [member.write], bound),
                    ),
                );
            case "indexer":
                return this.#indexer(bound, member.read);
            case "getter": {
                const isBigint = bigintResults.includes(title);
                const read = this.table.addOverloads(title, [member.read], bound, isBigint ? "bits" : undefined);
                const type = isBigint ? "bigint" : this.#types.name(member.read.result, "out");
                const getter = `get ${name}(): ${type} { return call(${read}, this) as never; }`;
                if (!member.write) return withComment([getter]);
                const write = this.table.addOverloads(title, [member.write], bound);
                const given = this.#types.name(member.write.parameters[0].type, "in");
                return withComment([getter, `set ${name}(value: ${given}) { call(${write}, this, [value]); }`]);
            }
        }
        return [];
    }

    #constructors(bound: BoundClass): string[] {
        const { type, declaration, isHandle, constructors } = bound;
        const name = `new ${fullName(declaration)}()`;
        const keeps = constructors.some(({ parameters }) => parameters.some((each) => this.api.isReference(each.type)));
        const finish = (index: number): string => (
            this.#creators.set(bound, index),
            `constructor(...args: unknown[]) { ${isHandle ? `super(construct(${kindOf(bound)}, args${keeps ? ", true" : ""}));` : `return call(${index}, null, args) as never;`} }`
        );
        const token = isHandle ? ["/** @internal */", "constructor(token: Token);"] : [];
        if (constructors.length > 0)
            return [
                ...this.#signatures("constructor", constructors, ""),
                ...token,
                finish(this.table.addOverloads(name, constructors, bound)),
            ];
        if (isHandle && (declaration.declaresConstructor || declaration.isPolymorphic))
            return ["/** @internal */", "constructor(...args: unknown[]);", finish(-1)];
        if (isHandle) {
            const index = this.table.add({
                name,
                body: () => `create<${bareCppName(type)}>()`,
                gives: "new",
                result: type,
            });
            return ["constructor();", ...token, finish(index)];
        }
        const parameters = [{ name: "fields", type, fallback: "{}" }];
        const index = this.table.add({ name, parameters, result: type, body: ([fields]) => fields });
        return [`constructor(${this.#types.parameters(parameters)});`, finish(index)];
    }

    #class(bound: BoundClass): string {
        const { declaration, isHandle, parent } = bound;
        const name = ownName(declaration);
        const block = (head: string, lines: string[]): string => `${head} {\n${indented(lines)}\n}`;
        const fields = (direction: "in" | "out", prefix = ""): string[] =>
            this.#types.fields(bound, direction).map(([field, code]) => documented(field, prefix + code));

        const parts: string[] = [];
        const generics = declaration.typeParameters.length > 0 ? "<T extends Component = Component>" : "";
        if (isClass(bound)) {
            const members = [
                ...this.#constructors(bound),
                ...bound.members.flatMap((each) => this.#member(bound, each)),
            ];
            const hasDirect = members.some((line) => line.includes("this.#at"));
            const own = isHandle ? (hasDirect ? ["readonly #at = addressOf(this);"] : []) : fields("out", "declare ");
            const base = isHandle ? ` extends ${parent ? fullName(parent.declaration) : "Handle"}` : "";
            parts.push(block(`export class ${name}${generics}${base}`, [...own, ...members]));
        } else {
            parts.push(block(`export interface ${name}`, fields(hasInitType(bound) ? "out" : "in")));
        }
        if (!isHandle && hasInitType(bound)) parts.push(block(`export interface ${name}Init`, fields("in")));
        if (this.shimmed.includes(name))
            parts.push(`export interface ${name}${generics} extends shims.${name}Shims${generics && "<T>"} {}`);
        return inNamespace(namespaceOf(declaration), documented(declaration, parts.join("\n")));
    }

    #name(declaration: Enum | Value): string {
        const name = ownName(declaration);
        if (declaration.kind !== "enum")
            return `export type ${name} = ${this.#types.name(parseType(declaration.type, declaration.scope), "in")};`;
        const names = [...declaration.values.keys()];
        if (isOpaque(declaration))
            return `export type ${name} = number;\nexport const ${name} = { ${names}: 0 } as const;`;
        const entries = names.map((each) => `${each}: ${enumLiteral(each)}`).join(", ");
        return `export type ${name} = ${names.map(enumLiteral).join(" | ")};\nexport const ${name} = { ${entries} } as const;`;
    }

    #free(path: string[], member: Member): string[] {
        if (member.kind === "constant")
            return [documented(member.declaration, `export const ${member.name} = ${member.value};`)];
        if (member.kind !== "method") return [];
        return this.#function(`export function ${member.name}`, [...path, member.name].join("."), member.overloads);
    }

    /** What js/api/handle.ts needs to know of a class: its bases' offsets, and how to keep and end one. */
    #kind(bound: BoundClass, handles: BoundClass[]): string {
        const name = bareCppName(bound.type);
        const bases = handles.flatMap((base) => {
            const offset = bound.layout.bases.get(base.declaration.name);
            return offset === undefined ? [] : [`[${kindOf(base)}, ${offset}]`];
        });
        const parameters = [{ name: "address", type: parseType("std::size_t", undefined) }];
        const isHeld = this.table.add({
            name: "",
            parameters,
            result: { kind: "bool" },
            body: ([at]) => `isHeld(*objectAt<${name}>(${at}))`,
        });
        const free = this.table.add({ name: "", parameters, body: ([at]) => `destroy(objectAt<${name}>(${at}))` });
        return `defineKind(${kindOf(bound)}, ${fullName(bound.declaration)}, [${bases}], ${this.#creators.get(bound)}, ${isHeld}, ${free});`;
    }

    emit(): string {
        const classes = [...this.api.classes.values()];
        const handles = classes.filter(({ isHandle }) => isHandle);
        const declarations = [
            ...Object.entries(handConverted).map(([name, type]) => `export type ${name} = ${type};`),
            ...this.api.names.map((each) =>
                inNamespace(namespaceOf(each), documented(each, this.#name(each as Enum | Value))),
            ),
            ...classes.map((bound) => this.#class(bound)),
            inNamespace(
                ["net"],
                [
                    ...netShims.functions.map((name) => `export declare const ${name}: netShims.Functions["${name}"];`),
                    ...netShims.types.map((name) => `export interface ${name} extends netShims.${name}Shims {}`),
                ].join("\n"),
            ),
            ...[...this.api.namespaces].flatMap(([namespace, members]) => {
                const lines = members.flatMap((member) => this.#free(pathOf(namespace), member));
                return lines.length > 0 ? [inNamespace(pathOf(namespace), lines.join("\n"))] : [];
            }),
        ];
        const kinds = handles.map((bound) => this.#kind(bound, handles));
        const signatures: string[] = [];
        for (const call of this.table.calls) signatures.push(this.#codecs.signature(call)); // which may add calls
        const component = handles.find(({ declaration }) => declaration.name === "Component") as BoundClass;
        const offsets = [...component.layout.fields].filter(([name]) =>
            component.members.some((each) => each.name === name),
        );

        return `// Generated by tools/bindgen from include/limner. Do not edit.
import { bytes, doubles, floats, ints, shorts } from "../../host/memory";
import { callback } from "../callbacks";
import { call, useSignatures } from "../calls";
import * as checks from "../checks";
import * as codecs from "../codecs";
import { addressOf, construct, defineKind, Handle, Kind, type Token } from "../handle";
import { defineIndexer, handlerOf, liveCopy, memberOf, setHandler } from "../members";
import type * as netShims from "../net_shims";
import * as objects from "../objects";
import type * as shims from "../shims";
import { noteWrite } from "../writes";

${handles.map((bound) => `const ${kindOf(bound)} = new Kind("${fullName(bound.declaration)}");`).join("\n")}

${declarations.join("\n\n")}

/** @internal In bytes. */
export const componentOffsets = { ${offsets.map(([name, { offset }]) => `${name}: ${offset}`).join(", ")} };

${[...this.#codecs.constants].map(([expression, name]) => `const ${name} = ${expression};`).join("\n")}

useSignatures([
${indented(signatures.map((signature) => `${signature},`))}
]);
${[...kinds, ...this.#setUp].join("\n")}
`;
    }

    /** The module that exports the API's names, and nothing else. */
    emitIndex(): string {
        const values = new Set<string>();
        const types = new Set(Object.keys(handConverted));
        const add = (declaration: Declaration, isValue: boolean, suffix = ""): void => {
            const [namespace] = namespaceOf(declaration);
            (isValue ? values : types).add(namespace ?? ownName(declaration) + suffix);
        };
        for (const each of this.api.names) add(each, each.kind === "enum");
        for (const member of [...this.api.namespaces.values()].flat())
            if (member.kind !== "native" && member.kind !== "shim") add(member.declaration, true);
        for (const bound of this.api.classes.values()) {
            add(bound.declaration, isClass(bound));
            if (!bound.isHandle && hasInitType(bound)) add(bound.declaration, false, "Init");
        }
        values.delete(internalNamespace);
        const names = [
            ...values,
            ...[...types]
                .filter((name) => !values.has(name) && name !== internalNamespace)
                .map((name) => `type ${name}`),
        ];
        return `// Generated by tools/bindgen. Do not edit.\nexport { ${names.join(", ")} } from "./bindings";\n`;
    }
}
