// The engine's API: what is generated, and the few members of shims.ts that need no page.
import { textAt } from "../host/memory";
import { printError } from "../host/system";
import { callbackImports } from "./callbacks";
import { whenIdle } from "./calls";
import { inNameOf, refuse } from "./checks";
import { type Core, coreImports, useCore } from "./core";
import { guarded, reporter } from "./errors";
import { extend } from "./extend";
import "./fields";
import {
    Color,
    Component,
    Group,
    Light,
    ParticleSystem,
    report,
    SaveData,
    script,
    SoundManager,
    ui,
    type Update,
    World,
} from "./generated/bindings";
import { attachmentsOf, refresh, settleNewcomers } from "./handle";
import { membersOf, noteAddition } from "./members_of";
import { endView, endViews } from "./objects";
import { makeReplaceable } from "./overrides";
import { startRooms } from "./rooms";
import type {
    ColorShims,
    ComponentClass,
    DialogShims,
    DialogueBoxShims,
    GroupShims,
    SoundManagerShims,
    WorldShims,
} from "./shims";
import { promised, tween } from "./tweens";
import { writes } from "./writes";

/** Has `action` run after each call of some methods, with its first argument. */
function after<T>(type: { prototype: T }, names: (keyof T)[], action: (self: T, first: unknown) => void): void {
    for (const name of names) {
        const method = type.prototype[name] as () => unknown;
        extend(type, {
            [name](...args: unknown[]): unknown {
                const result: unknown = Reflect.apply(method, this, args);
                action(this, args[0]);
                return result;
            },
        });
    }
}

function make([first, ...rest]: unknown[]): Component {
    if (first instanceof Component) return first;
    return typeof first === "function"
        ? Reflect.construct(first, rest)
        : Reflect.construct(Component, [first, ...rest]);
}

extend(World, {
    spawn(...args: unknown[]) {
        const made = make(args);
        return this.spawned(made.constructor as ComponentClass<Component>).spawn(made);
    },
    spawned(type: object = Component) {
        const own = attachmentsOf(this);
        const groups = (own.get(World) ?? own.set(World, new WeakMap()).get(World)) as WeakMap<object, Group>;
        return (groups.get(type) ?? groups.set(type, new Group(this)).get(type)) as never;
    },
    addLight(...args: unknown[]) {
        return inNameOf("World.addLight()", () => this.spawn(Reflect.construct(Light, args) as Light));
    },
    tween(target, to, ms, options) {
        return tween(this, target, to, ms, options);
    },
    wait(ms, options) {
        return promised<undefined>((settle) =>
            inNameOf("World.wait()", () => this.after(ms, () => settle(undefined), options)),
        );
    },
} satisfies WorldShims & ThisType<World>);

const { step } = World.prototype;
extend(World, {
    step(update?: Update): void {
        settleNewcomers();
        step.call(this, update);
    },
});

after(ParticleSystem, ["remove"], endView);
after(ui.Box, ["remove"], endView);
after(ui.Box, ["clear"], endViews);

extend(ui.Dialog, {
    ask(message, buttons = ["OK"]) {
        return promised((settle) => inNameOf("Dialog.ask()", () => script.ask(this, message, buttons, settle)));
    },
} satisfies DialogShims & ThisType<ui.Dialog>);
after(ui.Dialog, ["ask"], endViews);

extend(ui.DialogueBox, {
    say(text, options = {}) {
        return promised((settle) => inNameOf("DialogueBox.say()", () => script.say(this, text, options, settle)));
    },
} satisfies DialogueBoxShims & ThisType<ui.DialogueBox>);

extend(Group, {
    spawn(...args: unknown[]) {
        const made = make(args);
        inNameOf("spawn()", () => script.spawnInto(this, made));
        noteAddition(this);
        return made;
    },
    forEach(visit) {
        if (typeof visit !== "function") refuse("Group.forEach()", visit, "a function");
        for (const member of this) visit(member);
    },
    [Symbol.iterator]() {
        return membersOf(this);
    },
} satisfies GroupShims<Component> & ThisType<Group>);
after(Group, ["add"], noteAddition);

extend(SoundManager, {
    async preload(files) {
        await new Promise<void>((resolve) =>
            inNameOf("SoundManager.preload()", () => script.preloadSounds(this, files, resolve)),
        );
        const failed = files.filter(({ name = "" }) => this.sounds[name]?.loaded === false);
        if (failed.length > 0)
            throw Error(`cannot load the sounds ${failed.map(({ path }) => `"${path}"`).join(", ")}`);
    },
} satisfies SoundManagerShims & ThisType<SoundManager>);

extend(Color, {
    toString() {
        const channels = [this.r, this.g, this.b, ...(this.a < 255 ? [this.a] : [])];
        return `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
    },
} satisfies ColorShims & ThisType<Color>);

// A change that a timer or a listener makes is written as soon as that has returned, and so before the page is left.
const unwrittenSaves = new Set<SaveData>();
after(SaveData, ["set", "remove", "clear"], (save) => {
    if (!unwrittenSaves.has(save)) queueMicrotask(() => unwrittenSaves.delete(save) && save.flush());
    unwrittenSaves.add(save);
});

const { move, moveAngle, update, hitSolid } = Component.prototype;
makeReplaceable(Component.prototype, "move", "moveAngle", "update", "hitSolid");
extend(Component, {
    [refresh]() {
        if (this.move !== move || this.moveAngle !== moveAngle)
            this.onMove ??= (self) => (self.angularMovement ? self.moveAngle() : self.move());
        if (this.update !== update) this.onDraw ??= (self, canvas) => self.update(canvas);
        if (this.hitSolid !== hitSolid) this.onHitSolid ??= (self, hit) => self.hitSolid(hit);
    },
});

let reportHandler: ((message: string) => void) | null | undefined;

/** Sends reports to `handler`, or to the console again if there is none, and forgets which were delivered. */
export function setReportHandler(handler?: ((message: string) => void) | null): void {
    script.forgetReports();
    reportHandler = handler;
}

/** @internal What the module imports from this folder. */
export const apiImports = {
    ...coreImports,
    ...callbackImports,
    watchWrites: (isOn: number): void => void (writes.areWatched = isOn !== 0),
    printError(text: number, size: number): void {
        const [message, handler] = [textAt(text, size), reportHandler];
        if (handler)
            whenIdle.add(() => guarded(() => handler(message))); // the core is in the midst of something
        else printError(message);
    },
};

/** @internal Call it once the module is made. */
export function startApi(core: Core): void {
    useCore(core);
    Object.assign(reporter, { report, admitsException: script.admitException });
    script.setComponentMaker(() => new Component());
    startRooms();
}
