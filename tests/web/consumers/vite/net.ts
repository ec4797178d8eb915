// A multiplayer game that depends on the npm package. It joins twice, and its title tells what one saw of the other.
import { Component, Display, Limner, type Player, type Room } from "limner";

const { join, rooms } = Limner;
const display = new Display();
display.start();
const hero = new Component(20, 20, "red", 30, 40);
display.add(hero);

const red: Room = join({ name: "Red" });
red.share(hero, "hero", { health: 3 });
join().onAppear = (component, { kind, data, owner }) => {
    const from: Player | null = owner;
    document.title = `${from?.name}'s ${kind} at ${component.x} with ${data.health}, ${component instanceof Component}`;
};

export async function joinTheFullest(token: string): Promise<string> {
    const [first] = (await rooms()).sort((a, b) => b.players - a.players);
    return join({ token, match: first ? { room: first.room } : { private: true } }).code;
}

/** Never called: the compiler must refuse each line. */
export function mistakes(): void {
    // @ts-expect-error: only a Component can be shared
    red.share({ x: 1, y: 2 });
    // @ts-expect-error: the status is the room's to set
    red.status = "closed";
    // @ts-expect-error: there is no such option
    join({ port: 8080 });
}
