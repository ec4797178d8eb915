// A shared component's record. A kind that is a string, and a game's data, travel as JSON in the engine's `text`.
import { net } from "../api/generated/bindings";
import { core } from "./component";
import { decode, encode } from "./json";
import { toNumber } from "./lenient";
/** @internal */
export function ownRecord(component, me) {
    return {
        kind: 0,
        data: {},
        values: new Array(8).fill(0),
        everywhere: false,
        text: "",
        get owner() {
            return me();
        },
        get id() {
            return net.shared(core(component)).id;
        },
    };
}
/** @internal The text is `[kind, data]`, or the data alone where the kind is a number. */
export function writeRecord({ kind, data, values, everywhere }, to) {
    to.kind = typeof kind === "number" ? kind : 0;
    to.values = Array.from({ length: 8 }, (_, i) => toNumber(values?.[i] ?? 0));
    to.everywhere = everywhere;
    const text = encode("a shared component's data", data);
    if (text === undefined)
        return; // the latest that could travel stands
    const isEmpty = !text || text === "{}";
    to.text = typeof kind === "string" ? `[${JSON.stringify(kind)}${isEmpty ? "" : `,${text}`}]` : isEmpty ? "" : text;
}
/** @internal Another player's record, which reads the engine's as it is now. */
export class TheirRecord {
    source;
    record;
    #text;
    #sent = { data: {} };
    #owner = null;
    constructor(source, playerWith) {
        this.source = source;
        const getters = {
            kind: () => this.#read().kind ?? this.source.kind,
            data: () => this.#read().data,
            values: () => [...this.source.values],
            everywhere: () => this.source.everywhere,
            text: () => this.source.text,
            // What a player has shared outlasts it by a moment.
            owner: () => (this.#owner = playerWith(this.source.owner) ?? (this.source.owner ? this.#owner : null)),
            id: () => this.source.id,
        };
        const entries = Object.entries(getters).map(([name, get]) => [name, { get, set() { }, enumerable: true }]);
        this.record = Object.defineProperties({}, Object.fromEntries(entries));
        getters.owner();
    }
    /** From now on it reads the component's own. */
    follow(source) {
        this.source = source;
    }
    #read() {
        const { text } = this.source;
        if (text === this.#text)
            return this.#sent;
        const sent = decode((this.#text = text));
        const [kind, data] = Array.isArray(sent) ? sent : [0, sent];
        const isRecord = data === Object(data) && !Array.isArray(data);
        return (this.#sent = { kind: typeof kind === "string" ? kind : undefined, data: isRecord ? data : {} });
    }
}
