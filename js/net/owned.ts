// The game's own components that it shares.
import { engine } from "./engine";
import type { Component } from "./limner.mjs";
import { looksOf, newShared, textOf } from "./looks";
import type { Player, Shared } from "./types";

interface Entry {
    shared: Shared;
    id: number;
    /** The latest that could travel. */
    text: string;
}

export type Offer = [text: string, looks: number[], id: number, jumped: number];

export class Owned {
    /** Those that have not been on the display yet. */
    #waiting = new Map<Component, Shared>();
    /** In the order of their ids. */
    #shown = new Map<Component, Entry>();
    #lastId = 0;
    #owner: Player | null = null;

    find(c: Component): Shared | undefined {
        return this.#shown.get(c)?.shared ?? this.#waiting.get(c);
    }

    add(c: Component): Shared {
        const shared = this.find(c) ?? Object.assign(newShared(), { owner: this.#owner });
        if (!this.#shown.has(c)) this.#waiting.set(c, shared);
        this.#admit(c);
        return shared;
    }

    /** The client is nobody at first, and is a new player if its seat lapses. */
    belongTo(owner: Player | null): void {
        this.#owner = owner;
        for (const c of [...this.#waiting.keys(), ...this.#shown.keys()])
            Reflect.set(this.find(c) as Shared, "owner", owner);
    }

    /** How they all stand, now that a tick has ended. Those that have left the display are dropped. */
    offers(): Offer[] {
        const offers: Offer[] = [];
        for (const c of this.#waiting.keys()) engine.guarded(() => this.#admit(c));
        // A subclass's accessors, and data's toJSON(), are the game's code.
        for (const [c, entry] of [...this.#shown])
            engine.guarded(() => {
                if (!c.limner.added) return void this.#shown.delete(c);
                entry.text = textOf(entry.shared) ?? entry.text;
                offers.push([entry.text, looksOf(c, entry.shared), entry.id, Number(engine.leapt(c))]);
            });
        return offers;
    }

    #admit(c: Component): void {
        const shared = this.#waiting.get(c);
        if (!shared || !c.limner.added) return;
        this.#waiting.delete(c);
        const id = ++this.#lastId;
        Reflect.set(shared, "id", id);
        this.#shown.set(c, { shared, id, text: "" });
    }
}
