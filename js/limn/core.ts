// The WebAssembly module, as src/script exports it. An address that goes in must be alive, so every argument is made a
// number or a string first: converting an object would run the game's code, which may free things.
import { bytes, doubles } from "../host/memory";

type Address = number;
/** What reply() gave. */
type Text = number;
type Flag = boolean | number;

export interface Core {
    _initialize(): void;
    saveStack(): Address;
    restoreStack(to: Address): void;

    // stage.cpp
    begin(seed: number): Address;
    hasRoom(): Flag;
    setTickRate(rate: number): void;
    resize(width: number, height: number): void;
    ticksDue(seconds: number): number;
    progress(): number;
    step(): void;
    add(c: Address, scene: number, isStatic: Flag): void;
    remove(c: Address, scene: number, isStatic: Flag): void;
    setStatics(scene: number, backdrop: Address): void;
    refreshStatics(): void;
    sortByY(layer: number, sorted: Flag): void;
    listScenes(statics: Flag): void;
    rayCast(x: number, y: number, toX: number, toY: number, ignoring: Address): Flag;

    // objects.cpp
    create(kind: number): Address;
    release(c: Address, count: number): Flag;
    getField(c: Address, field: number): number;
    setField(c: Address, field: number, value: number): number;
    hook(c: Address, draws: Flag, moves: Flag, hears: Flag): void;
    nameImage(path: Text): Address;
    setImage(c: Address, image: Address): void;
    setSheet(sprite: Address, image: Address, width: number, height: number): void;
    playClip(sprite: Address, first: number, last: number, speed: number, loop: Flag): void;
    rewind(sprite: Address): void;
    animate(sprite: Address): void;

    // motion.cpp
    act(c: Address, action: number, ...values: number[]): number;
    meet(a: Address, b: Address, meeting: number): number;
    tween(c: Address, field: number, ms: number, to: number, ease: number): void;
    camera(shown: Flag): Address;
    follow(camera: Address, target: Address, smooth: Flag): void;
    setZoom(camera: Address, zoom: number): number;
    view(): void;
    shake(camera: Address, x: number, y: number, angle: number): void;

    // input.cpp
    post(kind: number, which: number, down: Flag, x: number, y: number): void;
    deliver(): void;
    pressNow(x: number, y: number): void;
    readMouse(): void;
    button(which: number, pad: number): number;
    readPad(index: number): Flag;

    // particles.cpp and groups.cpp
    effect(which: number, x: number, y: number, amount: number): number;
    newGroup(): Address;
    freeGroup(group: Address): void;
    group(group: Address, action: number, c: Address): number;
    pairs(group: Address, others: Address, distance: number): void;

    // sounds.cpp
    newSound(path: Text): Address;
    freeSound(sound: Address): void;
    sound(sound: Address, action: number, value: number): number;
    newVolumes(): Address;
    freeVolumes(volumes: Address): void;
    manageSound(sound: Address, volumes: Address, name: Text): void;
    setVolumes(volumes: Address, muted: Flag, which: number, value: number): number;

    // maps.cpp
    newMap(tileWidth: number, tileHeight: number): Address;
    readMap(path: Text): Address;
    freeMap(map: Address): void;
    setKind(map: Address, id: number, unseen: number, like: Address): void;
    setSolid(map: Address, id: number, solid: number): void;
    putTile(map: Address, id: number, tx: number, ty: number, n: number): void;
    tileAt(map: Address, tx: number, ty: number, n: number): number;
    cellAt(map: Address, x: number, y: number): void;
    showLayer(map: Address, shown: Flag, n: number): void;
    hideObject(map: Address, id: number): void;
    mapCrash(map: Address, c: Address, id: number): Flag;

    // saves.cpp
    defaultId(): void;
    newSave(id: Text, isOwn: Flag): Address;
    save(save: Address, action: number, keySize: number, keyAndText: Text, value: number): number;

    // page_text.cpp and frame.cpp
    setWords(c: Address, text: Text): void;
    setStyle(c: Address, font: Text, ...style: number[]): void;
    textWidth(c: Address): number;
    pin(): void;
    paint(part: number, progress: number, seen: Flag, pixelArt: Flag, way: number): void;
    sketch(c: Address): void;
    sketchFrame(sprite: Address, index: number, x: number, y: number): void;
    pictureSettled(path: Text): void;
    startGl(evenIfEmulated: Flag): Flag;
}

export let core: Core;
/** Where C++'s `numbers` start among the doubles. */
let numbersAt: number;

export function useCore(exports: Core): void {
    core = exports;
    core._initialize();
    numbersAt = core.begin(Math.random() * 2 ** 32) >> 3;
}

/** For limner-dev.js. */
export function replaceCore(standIn: Core): void {
    core = standIn;
}

/**
 * The core cannot unwind: where C++ throws, a JavaScript Error leaves all as it lies. So a call that may throw is made
 * through this, which puts the memory back as it was unless `call` gives true. It must run none of the game's code.
 */
export function attempt(call: () => boolean): Error | undefined {
    const stack = core.saveStack();
    const before = bytes.slice();
    let failure;
    try {
        if (call()) return undefined;
    } catch (error) {
        failure = error as Error;
    }
    bytes.set(before);
    core.restoreStack(stack);
    return failure;
}

/** What the last call left in `numbers`. */
export function answer(count: number): number[] {
    const values = new Array<number>(count);
    for (let i = 0; i < count; ++i) values[i] = doubles[numbersAt + i];
    return values;
}

/** The same, under names. */
export function namedAnswer<Name extends string>(names: readonly Name[]): Record<Name, number> {
    const values = {} as Record<Name, number>;
    names.forEach((name, i) => (values[name] = doubles[numbersAt + i]));
    return values;
}

export function putNumbers(values: ArrayLike<number>): void {
    doubles.set(values, numbersAt);
}
