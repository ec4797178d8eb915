// The players of a room, as objects that a game may keep and compare.
import type { Heard } from "./core";
import type { Player } from "./types";

export class Roster {
    players: readonly Player[] = Object.freeze([]);
    me: Player | null = null;
    isHost = false;

    #seated: Player[] = [];
    /** It has those who left in this tick too. */
    #known = new Map<number, Player>();

    find(id: number): Player | null {
        return this.#known.get(id) ?? null;
    }

    /** The player that the tidings tell of, brought up to date. */
    meet({ numbers: [id, score, connected, bot], texts: [name] }: Heard): Player {
        const player = this.find(id) ?? ({} as Player);
        this.#known.set(id, player);
        // The game may have frozen it, and that must not lose the event.
        for (const [key, value] of Object.entries({ id, name, score, connected: !!connected, bot: !!bot }))
            Reflect.set(player, key, value);
        return player;
    }

    seat(heard: Heard): void {
        this.#seated.push(this.meet(heard));
    }

    /** Those who have been seated are now all that there are. */
    complete({ numbers: [id, isHost] }: Heard): void {
        this.players = Object.freeze(this.#seated.splice(0));
        this.me = this.find(id);
        this.isHost = !!isHost;
    }

    /** Another room may use its id again. */
    forget(id: number): void {
        this.#known.delete(id);
    }

    tidy(): void {
        if (this.#known.size === this.players.length) return;
        for (const [id, player] of this.#known) if (!this.players.includes(player)) this.forget(id);
    }
}
