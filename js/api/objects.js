// The codecs of objects that stay in the core's memory. They differ in whose the object is that the core gives.
import { call, whenIdle } from "./calls";
import { codec, putConverted } from "./codecs";
import { push, takeNumber } from "./core";
import { addressFor, attachmentsOf, held, isHandle, isKind, Token } from "./handle";
function reference(kind, find, conversions = []) {
    const put = (value) => push(addressFor(value, kind));
    return codec((value) => isKind(value, kind) || conversions.some(({ fits }) => fits(value)), conversions.length === 0
        ? put
        : (value) => (isKind(value, kind) || !putConverted(conversions, value)) && put(value), (owner) => {
        const address = takeNumber();
        return address ? find(address, owner) : null;
    });
}
const wrap = (token) => new token.kind.class(token);
/** A new one, which is now JavaScript's. A copy shares its original's callbacks, so it keeps that alive. */
export const owned = (kind, conversions) => reference(kind, (address, from) => {
    const keeps = isHandle(from) && attachmentsOf(from).size > 0 ? [from] : undefined;
    return wrap(new Token(kind, address, undefined, undefined, keeps));
}, conversions);
/** One that JavaScript already has. */
export const known = (kind) => reference(kind, (address) => held.get(address) ?? null);
/** A field of another object. */
export const member = (kind) => reference(kind, (address, owner) => wrap(new Token(kind, address, owner)));
/** One that another object holds, and may drop. `owns` is the call that tells. */
export function borrowed(kind, owns) {
    return reference(kind, (address, owner) => {
        const views = attachmentsOf(owner);
        const key = `${kind.id} ${address}`;
        if (!views.has(key)) {
            const isAlive = () => views.get(key) === token && (!!call(owns, owner, [address]) || !views.delete(key));
            const token = Object.assign(new Token(kind, address, owner, isAlive), { view: undefined });
            views.set(key, token);
            token.view = wrap(token);
        }
        return views.get(key).view;
    });
}
/** Ends a view of what its owner has just dropped, before something new takes the same address. */
export function endView(owner, view) {
    for (const [key, each] of attachmentsOf(owner))
        if (Object(each).view === view)
            attachmentsOf(owner).delete(key);
}
let loan = { isOpen: true };
function endLoans() {
    loan.isOpen = false;
    loan = { isOpen: true };
}
/** A callback's argument, which is usable until the outermost call has returned. */
export function lent(kind) {
    return reference(kind, (address) => {
        const own = loan;
        whenIdle.add(endLoans);
        return wrap(new Token(kind, address, undefined, () => own.isOpen));
    });
}
export function nullable(object) {
    const isNone = (value) => value === null || value === undefined;
    const fits = (value) => isNone(value) || object.fits(value);
    return codec(fits, (value) => (isNone(value) ? push(0) : object.put(value)), object.take);
}
