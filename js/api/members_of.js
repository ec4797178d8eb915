// Goes through a group's members while the game changes the group.
import { mutations } from "./calls";
import { script } from "./generated/bindings";
const additions = new WeakMap();
/** Call it whenever a group is given a member. */
export function noteAddition(group) {
    additions.set(group, (additions.get(group) ?? 0) + 1);
}
/**
 * Newcomers are left out, and so is one that has left before its turn. Asking about each member would cost more than
 * most visits do, so that is done only once some member has left other than in its own turn.
 */
export function* membersOf(group) {
    const [members, added] = [script.membersOf(group), additions.get(group)];
    let [count, mustAsk] = [members.length, false];
    for (const member of members) {
        if (mustAsk && !group.has(member))
            continue;
        const before = mutations;
        yield member;
        if (mustAsk || mutations === before)
            continue;
        if (!group.has(member))
            --count;
        mustAsk = group.count !== count || additions.get(group) !== added;
    }
}
