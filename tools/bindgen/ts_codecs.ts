// The expressions, over js/api/codecs.ts, that carry each type to and from the core.
import type { Api, BoundClass } from "./api";
import type { Call, CallTable } from "./calls";
import { exactStructs, handConverted, openEnums } from "./policy";
import { enumLiteral, fullName, isOpaque, lowerFirst } from "./ts_types";
import type { ClassType, Type } from "./types";

export const kindOf = ({ declaration }: BoundClass): string => `kind${fullName(declaration).replaceAll(".", "_")}`;

/** A struct with functions is a class in JavaScript. Any other is an interface. */
export const isClass = ({ isHandle, constructors, members }: BoundClass): boolean =>
    isHandle || constructors.length > 0 || members.some(({ kind }) => kind !== "field");

export class CodecWriter {
    /** Each distinct expression, with the constant that holds it, in the order that they need each other. */
    readonly constants = new Map<string, string>();

    constructor(
        private readonly api: Api,
        private readonly table: CallTable,
    ) {}

    #named(expression: string): string {
        if (!this.constants.has(expression)) this.constants.set(expression, `codec${this.constants.size}`);
        return this.constants.get(expression) as string;
    }

    /** `owner` is the class that holds what a reference refers to. Without one, that is lent for a callback. */
    #reference(type: ClassType, owner?: BoundClass): string {
        const bound = this.api.classOf(type);
        const check = owner && !this.api.isScriptOwned(bound) ? this.table.ownership(owner, type) : undefined;
        const how = this.api.isScriptOwned(bound) ? "known" : check === undefined ? "lent" : "borrowed";
        const codec = this.#named(`objects.${how}(${kindOf(bound)}${check === undefined ? "" : `, ${check}`})`);
        return type.indirection === "*" ? this.#named(`objects.nullable(${codec})`) : codec;
    }

    #copy(bound: BoundClass): string {
        const conversions = `[${bound.conversions.map(({ parameters: [first] }) => this.of(first.type))}]`;
        if (bound.isHandle) {
            const codec = this.#named(`objects.owned(${kindOf(bound)}, ${bound.isCopyable ? conversions : "[]"})`);
            return bound.isNullable ? this.#named(`objects.nullable(${codec})`) : codec;
        }
        const { declaration, members } = bound;
        const fields = members
            .filter((each) => each.kind === "field")
            .map((each) => `${each.name}: ${this.of(each.type)}`);
        const isExact = exactStructs.includes(declaration.name);
        const prototype = isClass(bound) ? `${fullName(declaration)}.prototype` : "Object.prototype";
        return this.#named(`codecs.struct({ ${fields.join(", ")} }, ${isExact}, ${conversions}, ${prototype})`);
    }

    of(type: Type, owner?: BoundClass): string {
        switch (type.kind) {
            case "void":
                return "codecs.nothing";
            case "bool":
                return "codecs.flag";
            case "string":
                return "codecs.text";
            case "number":
                return type.name === "std::uint64_t" ? "codecs.wide" : "codecs.number";
            case "enum": {
                const { name, values } = type.declaration;
                if (isOpaque(type.declaration)) return "codecs.number";
                const entries = [...values].map(([each, value]) => `[${enumLiteral(each)}, ${value}]`);
                return this.#named(`codecs.enumeration([${entries}], ${openEnums.includes(name)})`);
            }
            case "class": {
                if (type.declaration.name in handConverted) return `codecs.${lowerFirst(type.declaration.name)}`;
                const isPointer = type.indirection === "*";
                if (this.api.isReference(type)) return this.#reference(type, owner);
                const copy = this.#copy(this.api.classOf(type));
                return isPointer ? this.#named(`codecs.optional(${copy})`) : copy;
            }
            case "ref":
                return this.#reference({ ...(type.item as ClassType), indirection: "*" });
            case "optional":
            case "map":
                return this.#named(`codecs.${type.kind}(${this.of(type.item, owner)})`);
            case "list": {
                const isPixels = type.item.kind === "class" && type.item.declaration.name === "Color";
                return this.#named(`codecs.${isPixels ? "colors" : "list"}(${this.of(type.item, owner)})`);
            }
            case "variant": {
                const choices = (type.choices as ClassType[]).map(
                    (choice) => `${lowerFirst(choice.declaration.name)}: ${this.of(choice)}`,
                );
                return this.#named(`codecs.variant({ ${choices.join(", ")} })`);
            }
            case "function":
                return this.#callback(type, false);
        }
    }

    #callback({ parameters, result }: Type & { kind: "function" }, isRequired: boolean): string {
        return this.#named(`callback([${parameters.map((each) => this.of(each))}], ${this.of(result)}, ${isRequired})`);
    }

    /** What a call hands out belongs to its first component, as Shared does, or else to `this` or to its world. */
    #result({ self, parameters, result, gives }: Call): [codec: string, owner: number] {
        const owners = self ? ["Component"] : ["Component", "World"];
        const at = parameters.findIndex(({ type }) => type.kind === "class" && owners.includes(type.declaration.name));
        const owner = at < 0 ? self : this.api.classOf(parameters[at].type as ClassType);
        if (gives === "bits") return ["codecs.bits", -1];
        if (gives === "new") return ["codecs.number", -1];
        if (gives === "member")
            return [this.#named(`objects.member(${kindOf(this.api.classOf(result as ClassType))})`), -1];
        if (gives === "elements" && "item" in result)
            return [this.of({ ...result, item: { ...result.item, indirection: "&" } }, owner), -1];
        return [this.of(result, owner), at];
    }

    /** A Signature of js/api/calls.ts. */
    signature(call: Call): string {
        const { name, self, parameters, mutates, hasNext } = call;
        const receiver =
            self && (self.isHandle ? this.#reference({ ...self.type, indirection: "&" }) : this.of(self.type));
        // A handler can be cleared, and js/ may leave out what it likes.
        const needsFunctions = name.endsWith("()") && call.namespace !== "script";
        const codecs = parameters.map(({ type, fallback }) => {
            if (fallback) return this.#named(`codecs.defaulted(${this.of(type)})`);
            return type.kind === "function" ? this.#callback(type, needsFunctions) : this.of(type);
        });
        const [result, owner] = this.#result(call);
        return `["${name}", ${receiver ?? null}, [${codecs}], ${result}, ${owner}, ${+mutates}, ${+!!hasNext}]`;
    }
}
