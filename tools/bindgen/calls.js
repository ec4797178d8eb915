import { pathOf } from "./declarations";
import { bareCppName } from "./types";
export const nothing = { kind: "void" };
const address = { kind: "number", name: "std::size_t" };
/** Whether a field or a result is a container of objects that JavaScript may change in place. */
export function holdsHandles(api, type) {
    if ((type.kind !== "list" && type.kind !== "map") || type.item.kind !== "class" || type.isConst)
        return false;
    return !type.item.indirection && !!api.classes.get(type.item.declaration)?.isBorrowed;
}
export class CallTable {
    api;
    calls = [];
    #checks = new Map();
    constructor(api) {
        this.api = api;
    }
    add(call) {
        return this.calls.push({ parameters: [], result: nothing, namespace: "", mutates: false, ...call }) - 1;
    }
    /** Gives the index of the first. */
    addOverloads(name, overloads, owner, gives) {
        const first = this.calls.length;
        for (const [i, { declaration, parameters, result, takesCommandLine }] of overloads.entries()) {
            const scope = declaration.scope?.kind === "class" ? declaration.scope.scope : declaration.scope;
            const isConstructor = declaration.kind === "constructor";
            const self = isConstructor || declaration.isStatic ? undefined : owner;
            const made = owner && bareCppName(owner.type);
            const callee = self
                ? `self.${declaration.name}`
                : isConstructor
                    ? owner?.isHandle ? `create<${made}>` : made // prettier-ignore
                    : `::limner::${pathOf(declaration).join("::")}`;
            const more = takesCommandLine ? ["pageArguments().size()", "pageArguments().data()"] : [];
            const isView = result.indirection === "&" && holdsHandles(this.api, result);
            this.add({
                name,
                self,
                parameters,
                result,
                body: (values) => `${callee}(${[...values, ...more].join(", ")})`,
                namespace: scope?.kind === "namespace" ? pathOf(scope).join("::") : "",
                gives: isConstructor && owner?.isHandle ? "new" : isView ? "elements" : gives,
                mutates: !declaration.isConst,
                hasNext: i + 1 < overloads.length,
            });
        }
        return first;
    }
    /** The call that tells whether an object that `owner` once handed out is still there. */
    ownership(owner, owned) {
        const key = `${bareCppName(owner.type)} ${bareCppName(owned)}`;
        const index = this.#checks.get(key) ??
            this.add({
                name: "",
                self: owner,
                parameters: [{ name: "address", type: address }],
                result: { kind: "bool" },
                body: ([at]) => `owns(self, objectAt<${bareCppName(owned)}>(${at}))`,
            });
        this.#checks.set(key, index);
        return index;
    }
}
