// Decides how each declaration appears in JavaScript. The emitters only write down what this says.
import { type Compiler, evaluate, type Layout, readLayouts } from "./compiler";
import { type Callable, type Class, type Declaration, type Namespace, pathOf, type Value } from "./declarations";
import { handConverted, structsInPlace, operatorNames, scriptOwned } from "./policy";
import { bareCppName, type ClassType, parseType, type Substitutes, type Type } from "./types";

export interface Argument {
    name: string;
    type: Type;
    fallback?: string;
}

/** One overload of a function or a constructor, with its types read. */
export interface Overload {
    declaration: Callable;
    parameters: Argument[];
    result: Type;
    /** It has main()'s arguments after its own, for which a page's address stands in. */
    takesCommandLine: boolean;
}

export type Member = { name: string; declaration: Declaration } & (
    | { kind: "field"; type: Type }
    | { kind: "constant"; type: Type; value: number }
    | { kind: "method"; overloads: Overload[] }
    /** A const function with no parameters, and its `setName()` if there is one. */
    | { kind: "getter"; read: Overload; write?: Overload }
    /** `void onName(function)`, which JavaScript assigns to. */
    | { kind: "handler"; write: Overload }
    /** `operator[]` of an enum: a property for each enumerator. */
    | { kind: "indexer"; read: Overload }
    /** Written by hand, or not bound. */
    | { kind: "shim" | "native" }
);

export interface BoundClass {
    declaration: Class;
    type: ClassType;
    /** A handle is an object in the core's memory. Any other class is copied to and from a plain object. */
    isHandle: boolean;
    /** Whether one may end while JavaScript has it, as an element of a container does. Each use then checks. */
    isBorrowed: boolean;
    isCopyable: boolean;
    /** An empty one is null. */
    isNullable: boolean;
    /** The base that it extends in JavaScript. The members of its other bases are among its own. */
    parent?: BoundClass;
    constructors: Overload[];
    /** The constructors that let another type stand for it. */
    conversions: Overload[];
    members: Member[];
    layout: Layout;
}

export const isBound = ({ comment, scope }: Declaration): boolean =>
    !comment.isInternal && !comment.nativeReason && (!scope || isBound(scope));

const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

function overloadOf(declaration: Callable, outer: Substitutes, result?: Type): Overload {
    const substitutes = new Map<string, string | Type>([...outer, ...declaration.substitutes]);
    const read = (spelling: string): Type => parseType(spelling, declaration.scope, substitutes);
    const own = declaration.parameters.filter(({ name }) => name !== "argc" && name !== "argv");
    return {
        declaration,
        parameters: own.map(({ name, type, fallback }) => ({ name, type: read(type), fallback })),
        result: result ?? read(declaration.result),
        takesCommandLine: own.length < declaration.parameters.length,
    };
}

const takesTemporary = ({ parameters }: Callable): boolean =>
    parameters.some(({ type }) => /&&|initializer_list/.test(type));

/** Copies and most operators mean nothing in JavaScript. For a move or a braced list, another overload serves. */
function isRedundant(callable: Callable): boolean {
    const { name, parameters } = callable;
    const isCopy = new RegExp(`^const (\\w+::)*${name} &$`).test(parameters[0]?.type);
    const isOperator = name.startsWith("operator") && !(name in operatorNames);
    return isCopy || isOperator || takesTemporary(callable);
}

/** Keeps the first of those that JavaScript cannot tell apart. */
function distinct(overloads: Overload[]): Overload[] {
    const keys = overloads.map(({ parameters }) => parameters.map(({ type }) => bareCppName(type)).join());
    return overloads.filter((_, i) => keys.indexOf(keys[i]) === i);
}

export class Api {
    readonly classes = new Map<Class, BoundClass>();
    /** Each namespace, with its functions and constants. */
    readonly namespaces = new Map<Namespace, Member[]>();
    /** Every enum and alias. */
    readonly names: Declaration[] = [];

    readonly #constants: [Value, { value: number }][] = [];

    constructor(root: Namespace, compiler: Compiler) {
        this.#bindScope(root);
        const classes = [...this.classes.values()];
        this.#findHandles(classes);

        const names = classes.map(({ type }) => bareCppName(type));
        readLayouts(compiler, names).forEach((layout, i) => (classes[i].layout = layout));
        const values = evaluate(compiler, [
            ...names.map((name) => `std::is_copy_assignable_v<${name}>`),
            ...this.#constants.map(([constant]) => `::limner::${pathOf(constant).join("::")}`),
        ]);
        for (const bound of classes) bound.isCopyable = !!values.shift();
        for (const [, member] of this.#constants) member.value = values.shift() as number;
    }

    classOf({ declaration }: ClassType): BoundClass {
        const bound = this.classes.get(declaration);
        if (!bound) throw Error(`${pathOf(declaration).join("::")} is not bound`);
        return bound;
    }

    isScriptOwned(bound: BoundClass | undefined): boolean {
        return !!bound && (scriptOwned.includes(bound.declaration.name) || this.isScriptOwned(bound.parent));
    }

    /** Whether a result or a callback's argument is the object itself, and not a copy. src/script/marshal.hpp agrees. */
    isReference(type: Type): type is ClassType {
        return type.kind === "class" && !!type.indirection && !(type.isConst && this.classOf(type).isCopyable);
    }

    #bindScope(scope: Namespace | Class): void {
        for (const declaration of scope.members.filter(isBound)) {
            if (declaration.kind === "enum" || declaration.kind === "alias") this.names.push(declaration);
            if (declaration.kind === "namespace") this.#bindScope(declaration);
            if (declaration.kind !== "class" || declaration.name in handConverted || declaration.comment.shim) continue;
            this.#bindScope(declaration);
            this.#bindClass(declaration);
        }
        if (scope.kind === "namespace") this.namespaces.set(scope, this.#membersOf(scope, new Map()));
    }

    #bindClass(declaration: Class): void {
        const type = parseType(declaration.name, declaration.scope) as ClassType;
        const substitutes = new Map(declaration.typeParameters.map((name) => [name, "Component"]));
        if (declaration.typeParameters.some((name) => name !== "T")) return; // it serves only as a base

        const bases = declaration.bases.map((base) => parseType(base, declaration.scope) as ClassType);
        const parent = bases[0]?.declaration.isPolymorphic ? this.classOf(bases.shift() as ClassType) : undefined;
        const callables = declaration.members.filter((member) => "parameters" in member);
        const constructors = callables
            .filter((each) => each.kind === "constructor" && isBound(each) && !isRedundant(each))
            .map((each) => overloadOf(each, substitutes, type));
        const converts = ({ declaration: { isExplicit }, parameters: [first, ...rest] }: Overload): boolean =>
            !!first && (!isExplicit || first.type.kind === "string") && rest.every(({ fallback }) => fallback);

        this.classes.set(declaration, {
            declaration,
            type,
            isHandle: [type, ...bases].some(
                (each) => each.declaration.hasPrivateData || each.declaration.isPolymorphic,
            ),
            isBorrowed: false,
            isCopyable: false,
            isNullable: callables.some(({ name }) => name === "operator bool"),
            parent,
            constructors: declaration.isAbstract ? [] : distinct(constructors),
            conversions: distinct(constructors).filter(converts),
            members: [...bases.flatMap((base) => this.#inherited(base)), ...this.#membersOf(declaration, substitutes)],
            layout: { fields: new Map(), bases: new Map() },
        });
    }

    #inherited({ declaration, argument }: ClassType): Member[] {
        const substitutes = new Map(declaration.typeParameters.map((name) => [name, argument as Type]));
        const bases = declaration.bases.map((base) => parseType(base, declaration.scope) as ClassType);
        return [...bases.flatMap((base) => this.#inherited(base)), ...this.#membersOf(declaration, substitutes)];
    }

    #membersOf(scope: Namespace | Class, substitutes: Substitutes): Member[] {
        const wanted = scope.members.filter(
            (each) =>
                !each.comment.isInternal &&
                (each.kind === "function" ? !isRedundant(each) : each.kind === "field" || each.kind === "constant"),
        );
        const internal = scope.members.filter(({ comment }) => comment.isInternal).map(({ name }) => name);
        const names = new Set(wanted.map(({ name }) => name).filter((name) => !internal.includes(name)));
        const failure = (name: string, cause: string): Error =>
            Error(
                `${[...pathOf(scope), name].join("::")}: ${cause}. ` +
                    'Change it, or give its comment a line "/// C++ only: " with the reason',
            );
        for (const each of scope.members) {
            const { name, comment } = each;
            const isCovered = names.has(name) || internal.includes(name) || comment.nativeReason || comment.shim;
            if (each.kind === "function" && takesTemporary(each) && !name.startsWith("operator") && !isCovered)
                throw failure(name, "it has no overload without an rvalue reference or a braced list");
        }
        const members = [...names].map((name) => {
            try {
                return this.#memberOf(wanted.filter((each) => each.name === name), substitutes); // prettier-ignore
            } catch (error) {
                throw failure(name, (error as Error).message);
            }
        });
        for (const getter of members.filter((member) => member.kind === "getter")) {
            const setter = members.find(({ name }) => sameName(name, `set${getter.name}`));
            if (setter?.kind === "method" && setter.overloads[0].parameters.length === 1)
                getter.write = setter.overloads[0];
        }
        return members;
    }

    #memberOf(declarations: Declaration[], substitutes: Substitutes): Member {
        const [declaration] = declarations;
        const named = { name: operatorNames[declaration.name] ?? declaration.name, declaration };
        if (declaration.comment.nativeReason) return { ...named, kind: "native" };
        if (declaration.comment.shim) return { ...named, kind: "shim" };
        if (declaration.kind === "field" || declaration.kind === "constant") {
            const type = parseType(declaration.type, declaration.scope, substitutes);
            if (declaration.kind === "field") return { ...named, kind: "field", type };
            const constant: Member = { ...named, kind: "constant", type, value: 0 };
            this.#constants.push([declaration, constant]);
            return constant;
        }

        const overloads = distinct((declarations as Callable[]).map((each) => overloadOf(each, substitutes)));
        const [first] = overloads;
        const [parameter] = first.parameters;
        if (declaration.name === "operator[]" && parameter.type.kind === "enum")
            return { ...named, kind: "indexer", read: first };
        if (/^on[A-Z]/.test(named.name) && parameter?.type.kind === "function")
            return { ...named, kind: "handler", write: first };
        const isConst = (declarations as Callable[]).some((each) => each.isConst);
        if (isConst && overloads.length === 1 && !parameter && first.result.kind !== "void")
            return { ...named, kind: "getter", read: first };
        return { ...named, kind: "method", overloads };
    }

    /** What C++ hands out to be changed in place must be a handle, and may be one that ends first. */
    #findHandles(classes: BoundClass[]): void {
        const borrow = (type: Type, isElement = false): void => {
            if (type.kind === "function") type.parameters.forEach((each) => borrow(each));
            if (type.kind === "list" || type.kind === "map") borrow(type.item, isElement);
            if (type.kind !== "class" || !this.classes.has(type.declaration)) return;
            const bound = this.classOf(type);
            if (this.isScriptOwned(bound) || !(type.indirection ? !type.isConst : isElement && bound.isHandle)) return;
            bound.isHandle = bound.isBorrowed = true;
        };
        for (const bound of classes) bound.isHandle ||= structsInPlace.includes(bound.declaration.name);

        const members = [...classes.flatMap((bound) => bound.members), ...[...this.namespaces.values()].flat()];
        for (const member of members) {
            const read = member.kind === "getter" ? [member.read] : member.kind === "handler" ? [member.write] : [];
            for (const { result, parameters } of member.kind === "method" ? member.overloads : read) {
                borrow(result, result.indirection === "&" && !result.isConst);
                for (const { type } of parameters) if (type.kind === "function") borrow(type);
            }
            if (member.kind === "field") borrow(member.type, member.type.kind !== "class");
        }
    }
}
