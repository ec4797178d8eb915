// The components that stand for what the room and the other players share.
import type { Heard } from "./core";
import { engine } from "./engine";
import type { Component } from "./limner.mjs";
import { dress, newShared, readShared } from "./looks";
import type { Roster } from "./roster";
import type { Shared } from "./types";

/** The game's part. None of these throws. */
export interface Maker {
    /** A component that is in no other use. */
    make(shared: Shared): Component;
    trustsLooks(): boolean;
    appeared(component: Component, shared: Shared): void;
    vanishing(component: Component, shared: Shared): void;
}

interface Entry {
    component: Component;
    shared: Shared;
    looks: number[];
}

export class Others {
    /** By the actor's id. */
    readonly #entries = new Map<number, Entry>();
    readonly shared = new Map<Component, Shared>();
    /** The one that this client's controls steer. */
    body: Component | null = null;

    constructor(
        private readonly maker: Maker,
        private readonly roster: Roster,
        private readonly scene: unknown,
    ) {}

    show({ numbers: [actor, jumped, hasText, isOwnBody, owner, id, ...looks], texts: [text] }: Heard): void {
        const entry = this.#entries.get(actor);
        const shared = entry?.shared ?? newShared();
        // What a player has shared outlasts it by a moment.
        Object.assign(shared, { id, owner: this.roster.find(owner) ?? (owner ? shared.owner : null) });
        readShared(shared, looks, hasText ? text : undefined);

        const component = entry?.component ?? this.maker.make(shared);
        this.#entries.set(actor, { component, shared, looks });
        if (isOwnBody || this.body === component) this.body = isOwnBody ? component : null;
        if (entry) return dress(component, looks, entry.looks, !!jumped, this.maker.trustsLooks());
        this.shared.set(component, shared);
        if (!component.limner.added) engine.place("add", component, this.scene, false);
        dress(component, looks, undefined, true, this.maker.trustsLooks());
        this.maker.appeared(component, shared);
    }

    hide(actor: number): void {
        const entry = this.#entries.get(actor);
        if (!entry) return;
        this.maker.vanishing(entry.component, entry.shared);
        this.#entries.delete(actor);
        this.shared.delete(entry.component);
        if (this.body === entry.component) this.body = null;
        entry.component.destroy();
    }

    hideAll(): void {
        for (const actor of this.#entries.keys()) engine.guarded(() => this.hide(actor));
    }
}
