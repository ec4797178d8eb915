// The binary protocol, written from docs/protocol.md alone, so that the document is what the tests check.

export function whole(value) {
    const written = [];
    for (; value > 127; value = Math.floor(value / 128)) written.push(128 + (value % 128));
    return [...written, value];
}

export function integer(value) {
    const wrapped = value | 0;
    return whole(wrapped >= 0 ? 2 * wrapped : -2 * wrapped - 1);
}

export function number(value) {
    if (Number.isInteger(value) && Math.abs(value) < 2 ** 31) return whole(4 * Math.abs(value) + (value < 0 ? 3 : 1));
    const double = Buffer.alloc(8);
    double.writeDoubleLE(value);
    return [0, ...double];
}

export const bytes = (value) => [...whole(Buffer.from(value).length), ...Buffer.from(value)];

/** The mask of those that are there, and then each of them. */
const parts = (all) => [
    ...whole(all.reduce((mask, p, bit) => (p ? mask | (1 << bit) : mask), 0)),
    ...all.flatMap((p) => p || []),
];

export function hello({ version = 1, game, name = "", credential = "", token = "", attempt = 1, received = 0 }) {
    return [
        ...whole(version),
        ...[game, name, credential, token].flatMap(bytes),
        ...whole(attempt),
        ...whole(received),
    ];
}

/** Each input is [move x, move y, aim, buttons, moment]. */
function steering(inputs, digest) {
    const written = inputs.flatMap((input, at) => {
        const expected = at ? [...inputs[at - 1].slice(0, 4), inputs[at - 1][4] + 16] : [0, 0, 0, 0, 0];
        return parts(input.map((value, i) => value !== expected[i] && integer(value - expected[i])));
    });
    return [...whole(inputs.length), ...written, ...whole(digest)];
}

export function update({ inputs, digest = 0, ping, received, letters, view, clock, cast }) {
    return parts([
        inputs && steering(inputs, digest),
        ping !== undefined && whole(ping),
        received !== undefined && whole(received),
        letters && bytes(letters),
        view?.flatMap(integer),
        cast && [...whole(clock), ...cast],
    ]);
}

const kinds = ["chat", "message", "value", "rename", "seat", "roster", "score", "left", "notice"];

export function letter({ kind, player = 0, name = "", text = "", numbers = [] }) {
    const head = [kinds.indexOf(kind), player].flatMap(whole);
    return [...head, ...bytes(name), ...bytes(text), ...whole(numbers.length), ...numbers.flatMap(number)];
}

const values = Array.from({ length: 8 }, (_, i) => `value${i}`);
const looks = "width height radius colour alpha scale layer flags kind owner key text".split(" ");
const fields = ["stepX", "stepY", "angle", ...values, "x", "y", "jumps", ...looks];

/** The steps of a cast. */
export const step = {
    change(by) {
        const mask = Object.keys(by).reduce((sum, field) => sum + 2 ** fields.indexOf(field), 0);
        const changed = fields.filter((field) => field in by);
        return [...whole(2 * mask), ...changed.flatMap((field) => (field === "text" ? bytes : integer)(by[field]))];
    },
    skip: (count) => whole(8 * (count - 1) + 1),
    remove: () => [3],
    add: (idGap, actor) => [...whole(8 * (idGap - 1) + 5), ...step.change(actor)],
};

export class Reader {
    at = 0;
    constructor(data) {
        this.data = Buffer.from(data);
    }
    get done() {
        return this.at === this.data.length;
    }
    take(count) {
        if (this.at + count > this.data.length) throw new Error("the packet is cut short");
        return this.data.subarray(this.at, (this.at += count));
    }
    whole() {
        const [byte] = this.take(1);
        return byte < 128 ? byte : byte - 128 + 128 * this.whole();
    }
    integer() {
        const value = this.whole();
        return value % 2 ? -(value + 1) / 2 : value / 2;
    }
    number() {
        const tag = this.whole();
        return tag === 0 ? this.take(8).readDoubleLE() : Math.floor(tag / 4) * (tag % 4 === 3 ? -1 : 1);
    }
    bytes() {
        return this.take(this.whole());
    }
    list(count, type) {
        return Array.from({ length: count }, () => this[type]());
    }

    welcome() {
        const welcome = { token: this.bytes(), tickRate: this.whole(), trusts: this.whole(), received: this.whole() };
        [welcome.identity, welcome.guestKey] = this.list(2, "bytes").map(String);
        if (!this.done) throw new Error("the welcome runs on");
        return welcome;
    }

    letters() {
        const letters = [];
        while (!this.done) {
            const head = { kind: kinds[this.whole()], player: this.whole() };
            const [name, text] = this.list(2, "bytes").map(String);
            letters.push({ ...head, name, text, numbers: this.list(this.whole(), "number") });
        }
        return letters;
    }

    snapshot(previousCast) {
        const mask = this.whole();
        const [fresh, echo, received, letters, verdict] = [0, 1, 2, 3, 4].map((bit) => Boolean(mask & (1 << bit)));
        return {
            fresh,
            tick: this.whole(),
            confirmed: this.whole(),
            echo: echo && this.list(2, "whole"),
            received: received && this.whole(),
            letters: letters ? this.bytes() : Buffer.alloc(0),
            verdict: verdict && {
                id: this.whole(),
                numbers: this.list(12, "number"),
                integers: this.list(21, "integer"),
            },
            cast: this.cast(fresh ? [] : previousCast),
        };
    }

    cast(previous) {
        const [rest, cast] = [[...previous], []];
        let lastId = 0;
        const next = () => {
            lastId = rest[0].id;
            return rest.shift();
        };
        const blank = Object.fromEntries(fields.map((field) => [field, field === "text" ? "" : 0]));
        while (!this.done) {
            const tag = this.whole();
            const n = Math.floor(tag / 8);
            if (tag % 2 === 0) cast.push(this.changed(next(), tag / 2));
            else if (tag % 8 === 1) cast.push(...Array.from({ length: n + 1 }, next));
            else if (tag === 3) next();
            else if (tag % 8 === 5) cast.push(this.changed({ ...blank, id: (lastId += n + 1) }, this.whole() / 2));
            else throw new Error(`a cast has the tag ${tag}`);
        }
        return [...cast, ...rest].map((a) => ({ ...a, x: (a.x + a.stepX) | 0, y: (a.y + a.stepY) | 0 }));
    }

    changed(before, mask) {
        const actor = { ...before };
        for (const field of fields.filter((_, bit) => mask & (1 << bit)))
            actor[field] = field === "text" ? String(this.bytes()) : (actor[field] + this.integer()) | 0;
        return actor;
    }
}
