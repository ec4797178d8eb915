// Decides how each declaration appears in JavaScript. The emitters only write down what this says.
import { evaluate, readLayouts } from "./compiler";
import { pathOf } from "./declarations";
import { handConverted, structsInPlace, operatorNames, scriptOwned } from "./policy";
import { bareCppName, parseType } from "./types";
export const isBound = ({ comment, scope }) => !comment.isInternal && !comment.nativeReason && (!scope || isBound(scope));
const sameName = (a, b) => a.toLowerCase() === b.toLowerCase();
function overloadOf(declaration, outer, result) {
    const substitutes = new Map([...outer, ...declaration.substitutes]);
    const read = (spelling) => parseType(spelling, declaration.scope, substitutes);
    const own = declaration.parameters.filter(({ name }) => name !== "argc" && name !== "argv");
    return {
        declaration,
        parameters: own.map(({ name, type, fallback }) => ({ name, type: read(type), fallback })),
        result: result ?? read(declaration.result),
        takesCommandLine: own.length < declaration.parameters.length,
    };
}
const takesTemporary = ({ parameters }) => parameters.some(({ type }) => /&&|initializer_list/.test(type));
/** Copies and most operators mean nothing in JavaScript. For a move or a braced list, another overload serves. */
function isRedundant(callable) {
    const { name, parameters } = callable;
    const isCopy = new RegExp(`^const (\\w+::)*${name} &$`).test(parameters[0]?.type);
    const isOperator = name.startsWith("operator") && !(name in operatorNames);
    return isCopy || isOperator || takesTemporary(callable);
}
/** Keeps the first of those that JavaScript cannot tell apart. */
function distinct(overloads) {
    const keys = overloads.map(({ parameters }) => parameters.map(({ type }) => bareCppName(type)).join());
    return overloads.filter((_, i) => keys.indexOf(keys[i]) === i);
}
export class Api {
    classes = new Map();
    /** Each namespace, with its functions and constants. */
    namespaces = new Map();
    /** Every enum and alias. */
    names = [];
    #constants = [];
    constructor(root, compiler) {
        this.#bindScope(root);
        const classes = [...this.classes.values()];
        this.#findHandles(classes);
        const names = classes.map(({ type }) => bareCppName(type));
        readLayouts(compiler, names).forEach((layout, i) => (classes[i].layout = layout));
        const values = evaluate(compiler, [
            ...names.map((name) => `std::is_copy_assignable_v<${name}>`),
            ...this.#constants.map(([constant]) => `::limner::${pathOf(constant).join("::")}`),
        ]);
        for (const bound of classes)
            bound.isCopyable = !!values.shift();
        for (const [, member] of this.#constants)
            member.value = values.shift();
    }
    classOf({ declaration }) {
        const bound = this.classes.get(declaration);
        if (!bound)
            throw Error(`${pathOf(declaration).join("::")} is not bound`);
        return bound;
    }
    isScriptOwned(bound) {
        return !!bound && (scriptOwned.includes(bound.declaration.name) || this.isScriptOwned(bound.parent));
    }
    /** Whether a result or a callback's argument is the object itself, and not a copy. src/script/marshal.hpp agrees. */
    isReference(type) {
        return type.kind === "class" && !!type.indirection && !(type.isConst && this.classOf(type).isCopyable);
    }
    #bindScope(scope) {
        for (const declaration of scope.members.filter(isBound)) {
            if (declaration.kind === "enum" || declaration.kind === "alias")
                this.names.push(declaration);
            if (declaration.kind === "namespace")
                this.#bindScope(declaration);
            if (declaration.kind !== "class" || declaration.name in handConverted)
                continue;
            this.#bindScope(declaration);
            this.#bindClass(declaration);
        }
        if (scope.kind === "namespace")
            this.namespaces.set(scope, this.#membersOf(scope, new Map()));
    }
    #bindClass(declaration) {
        const type = parseType(declaration.name, declaration.scope);
        const substitutes = new Map(declaration.typeParameters.map((name) => [name, "Component"]));
        if (declaration.typeParameters.some((name) => name !== "T"))
            return; // it serves only as a base
        const bases = declaration.bases.map((base) => parseType(base, declaration.scope));
        const parent = bases[0]?.declaration.isPolymorphic ? this.classOf(bases.shift()) : undefined;
        const callables = declaration.members.filter((member) => "parameters" in member);
        const constructors = callables
            .filter((each) => each.kind === "constructor" && isBound(each) && !isRedundant(each))
            .map((each) => overloadOf(each, substitutes, type));
        const converts = ({ declaration: { isExplicit }, parameters: [first, ...rest] }) => !!first && (!isExplicit || first.type.kind === "string") && rest.every(({ fallback }) => fallback);
        this.classes.set(declaration, {
            declaration,
            type,
            isHandle: [type, ...bases].some((each) => each.declaration.hasPrivateData || each.declaration.isPolymorphic),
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
    #inherited({ declaration, argument }) {
        const substitutes = new Map(declaration.typeParameters.map((name) => [name, argument]));
        const bases = declaration.bases.map((base) => parseType(base, declaration.scope));
        return [...bases.flatMap((base) => this.#inherited(base)), ...this.#membersOf(declaration, substitutes)];
    }
    #membersOf(scope, substitutes) {
        const wanted = scope.members.filter((each) => !each.comment.isInternal &&
            (each.kind === "function" ? !isRedundant(each) : each.kind === "field" || each.kind === "constant"));
        const internal = scope.members.filter(({ comment }) => comment.isInternal).map(({ name }) => name);
        const names = new Set(wanted.map(({ name }) => name).filter((name) => !internal.includes(name)));
        const failure = (name, cause) => Error(`${[...pathOf(scope), name].join("::")}: ${cause}. ` +
            'Change it, or give its comment a line "/// C++ only: " with the reason');
        for (const each of scope.members) {
            const { name, comment } = each;
            const isCovered = names.has(name) || internal.includes(name) || comment.nativeReason || comment.shim;
            if (each.kind === "function" && takesTemporary(each) && !name.startsWith("operator") && !isCovered)
                throw failure(name, "it has no overload without an rvalue reference or a braced list");
        }
        const members = [...names].map((name) => {
            try {
                return this.#memberOf(wanted.filter((each) => each.name === name), substitutes); // prettier-ignore
            }
            catch (error) {
                throw failure(name, error.message);
            }
        });
        for (const getter of members.filter((member) => member.kind === "getter")) {
            const setter = members.find(({ name }) => sameName(name, `set${getter.name}`));
            if (setter?.kind === "method" && setter.overloads[0].parameters.length === 1)
                getter.write = setter.overloads[0];
        }
        return members;
    }
    #memberOf(declarations, substitutes) {
        const [declaration] = declarations;
        const named = { name: operatorNames[declaration.name] ?? declaration.name, declaration };
        if (declaration.comment.nativeReason)
            return { ...named, kind: "native" };
        if (declaration.comment.shim)
            return { ...named, kind: "shim" };
        if (declaration.kind === "field" || declaration.kind === "constant") {
            const type = parseType(declaration.type, declaration.scope, substitutes);
            if (declaration.kind === "field")
                return { ...named, kind: "field", type };
            const constant = { ...named, kind: "constant", type, value: 0 };
            this.#constants.push([declaration, constant]);
            return constant;
        }
        const overloads = distinct(declarations.map((each) => overloadOf(each, substitutes)));
        const [first] = overloads;
        const [parameter] = first.parameters;
        if (declaration.name === "operator[]" && parameter.type.kind === "enum")
            return { ...named, kind: "indexer", read: first };
        if (/^on[A-Z]/.test(named.name) && parameter?.type.kind === "function")
            return { ...named, kind: "handler", write: first };
        const isConst = declarations.some((each) => each.isConst);
        if (isConst && overloads.length === 1 && !parameter && first.result.kind !== "void")
            return { ...named, kind: "getter", read: first };
        return { ...named, kind: "method", overloads };
    }
    /** What C++ hands out to be changed in place must be a handle, and may be one that ends first. */
    #findHandles(classes) {
        const borrow = (type, isElement = false) => {
            if (type.kind === "function")
                type.parameters.forEach((each) => borrow(each));
            if (type.kind === "list" || type.kind === "map")
                borrow(type.item, isElement);
            if (type.kind !== "class" || !this.classes.has(type.declaration))
                return;
            const bound = this.classOf(type);
            if (this.isScriptOwned(bound) || !(type.indirection ? !type.isConst : isElement && bound.isHandle))
                return;
            bound.isHandle = bound.isBorrowed = true;
        };
        for (const bound of classes)
            bound.isHandle ||= structsInPlace.includes(bound.declaration.name);
        const members = [...classes.flatMap((bound) => bound.members), ...[...this.namespaces.values()].flat()];
        for (const member of members) {
            const read = member.kind === "getter" ? [member.read] : member.kind === "handler" ? [member.write] : [];
            for (const { result, parameters } of member.kind === "method" ? member.overloads : read) {
                borrow(result, result.indirection === "&" && !result.isConst);
                for (const { type } of parameters)
                    if (type.kind === "function")
                        borrow(type);
            }
            if (member.kind === "field")
                borrow(member.type, member.type.kind !== "class");
        }
    }
}
