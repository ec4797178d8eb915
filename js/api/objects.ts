// The codecs of objects that stay in the core's memory. They differ in whose the object is that the core gives.
import { call, whenIdle } from "./calls";
import { type Codec, codec, putConverted } from "./codecs";
import { push, takeNumber } from "./core";
import { addressFor, attachmentsOf, type Handle, held, isHandle, isKind, type Kind, Token } from "./handle";

function reference(kind: Kind, find: (address: number, owner: Handle) => unknown, conversions: Codec[] = []): Codec {
    const put = (value: unknown): void => push(addressFor(value, kind));
    return codec(
        (value) => isKind(value, kind) || conversions.some(({ fits }) => fits(value)),
        conversions.length === 0
            ? put
            : (value) => (isKind(value, kind) || !putConverted(conversions, value)) && put(value),
        (owner) => {
            const address = takeNumber();
            return address ? find(address, owner as Handle) : null;
        },
    );
}

const wrap = (token: Token): Handle => new (token.kind.class as new (token: Token) => Handle)(token);

/** A new one, which is now JavaScript's. A copy shares its original's callbacks, so it keeps that alive. */
export const owned = (kind: Kind, conversions: Codec[]): Codec =>
    reference(
        kind,
        (address, from) => {
            const keeps = isHandle(from) && attachmentsOf(from).size > 0 ? [from] : undefined;
            return wrap(new Token(kind, address, undefined, undefined, keeps));
        },
        conversions,
    );

/** One that JavaScript already has. */
export const known = (kind: Kind): Codec => reference(kind, (address) => held.get(address) ?? null);

/** A field of another object. */
export const member = (kind: Kind): Codec => reference(kind, (address, owner) => wrap(new Token(kind, address, owner)));

/** One that another object holds, and may drop. `owns` is the call that tells. */
export function borrowed(kind: Kind, owns: number): Codec {
    return reference(kind, (address, owner) => {
        const views = attachmentsOf(owner);
        const key = `${kind.id} ${address}`;
        if (!views.has(key)) {
            const isAlive = (): boolean =>
                views.get(key) === token && (!!call(owns, owner, [address]) || !views.delete(key));
            const token = Object.assign(new Token(kind, address, owner, isAlive), { view: undefined as unknown });
            views.set(key, token);
            token.view = wrap(token);
        }
        return (views.get(key) as { view: Handle }).view;
    });
}

/** Ends a view of what its owner has just dropped, before something new takes the same address. */
export function endView(owner: Handle, view: unknown): void {
    for (const [key, each] of attachmentsOf(owner)) if (Object(each).view === view) attachmentsOf(owner).delete(key);
}

/** The same for all that it held. */
export function endViews(owner: Handle): void {
    for (const [key, each] of attachmentsOf(owner)) if (Object(each).view) attachmentsOf(owner).delete(key);
}

let loan = { isOpen: true };

function endLoans(): void {
    loan.isOpen = false;
    loan = { isOpen: true };
}

/** A callback's argument, which is usable until the outermost call has returned. */
export function lent(kind: Kind): Codec {
    return reference(kind, (address) => {
        const own = loan;
        whenIdle.add(endLoans);
        return wrap(new Token(kind, address, undefined, () => own.isOpen));
    });
}

export function nullable(object: Codec): Codec {
    const isNone = (value: unknown): boolean => value === null || value === undefined;
    const fits = (value: unknown): boolean => isNone(value) || object.fits(value);
    return codec(fits, (value) => (isNone(value) ? push(0) : object.put(value)), object.take);
}
