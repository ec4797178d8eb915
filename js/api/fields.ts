// A shared component's named fields, as the properties of an object.
import { inNameOf } from "./checks";
import { type Fields, net, script } from "./generated/bindings";
import { attachmentsOf } from "./handle";

/** The counts of net.cue() are fields too, which the game does not see. */
const isOwn = (name: PropertyKey): name is string => typeof name === "string" && !name.startsWith("!");

function fieldsOf(record: net.Shared, audience: number, title: string): Fields {
    const read = (name: PropertyKey): unknown => (isOwn(name) ? script.fieldOf(record, audience, name) : null);
    const write = (name: PropertyKey, value: unknown): boolean => {
        inNameOf(`${title}.${String(name)}`, () => script.setFieldOf(record, audience, name as string, value as never));
        return true;
    };
    return new Proxy(Object.create(null), {
        get: (_, name) => read(name) ?? undefined,
        set: (_, name, value) => write(name, value),
        deleteProperty: (_, name) => write(name, null),
        has: (_, name) => read(name) !== null,
        ownKeys: () => Object.keys(script.fieldsOf(record, audience)).filter(isOwn),
        getOwnPropertyDescriptor(_, name) {
            const value = read(name);
            return value === null ? undefined : { value, writable: true, enumerable: true, configurable: true };
        },
    });
}

// In the order of Audience, in src/net/entity_state.hpp.
["fields", "teamFields", "ownerFields"].forEach((name, audience) => {
    const title = `net.Shared.${name}`;
    Object.defineProperty(net.Shared.prototype, name, {
        configurable: true,
        get(this: net.Shared): unknown {
            const kept = attachmentsOf(this);
            return kept.get(name) ?? kept.set(name, fieldsOf(this, audience, title)).get(name);
        },
        set(this: net.Shared, fields: Fields): void {
            const cues = Object.entries(script.fieldsOf(this, audience)).filter(([each]) => !isOwn(each));
            inNameOf(title, () => script.setFieldsOf(this, audience, fields));
            for (const [cue, count] of cues) script.setFieldOf(this, audience, cue, count);
        },
    });
});
