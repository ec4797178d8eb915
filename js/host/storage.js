// The imports of src/saves/web/save_storage.cpp: a save's items in localStorage, each with a byte in each character.
import { bytesAt, refuse, reply, textAt } from "./memory";
const opened = [];
/** No suffix holds a slash, so that no name can be that of another game's item. This character is no byte. */
const slashStandIn = "\u2215";
/** It gives each byte a character of its own, several times faster than any other way. */
const decoder = new TextDecoder("windows-1252");
/** Those of the bytes from 128 to 159, most of which are not the characters of those numbers. */
const upperLetters = decoder.decode(Uint8Array.from({ length: 32 }, (_, i) => 128 + i));
const lettersAt = (address, size) => decoder.decode(bytesAt(address, size));
const nameAt = ({ place }, suffix, size) => place + lettersAt(suffix, size).replaceAll("/", slashStandIn);
const journalOf = (place) => `${place}.journal`;
/** The end of an item, which is its checksum. */
const sealOf = (name) => localStorage.getItem(name)?.slice(-8) ?? "";
/** One byte goes first, so that an empty answer is not none. */
function replyLetters(letters) {
    const bytes = new Uint8Array(letters.length + 1);
    for (let i = 0; i < letters.length; ++i) {
        const code = letters.charCodeAt(i);
        bytes[i + 1] = code < 256 ? code : 128 + upperLetters.indexOf(letters[i]);
    }
    return reply(bytes);
}
/** Storage may be turned off, or full. */
function orRefusal(use) {
    try {
        return use();
    }
    catch (error) {
        return refuse(error.message || "the browser refused");
    }
}
function put([name, item]) {
    if (item === null)
        localStorage.removeItem(name);
    else
        localStorage.setItem(name, item);
}
function putAllOrNone(writes) {
    const undo = [];
    try {
        for (const write of writes) {
            const before = localStorage.getItem(write[0]);
            put(write);
            undo.push([write[0], before]);
        }
    }
    catch (error) {
        undo.reverse().forEach(put);
        throw error;
    }
}
/** A tab may be killed between two items, so a journal lists them all until the last is written. */
function putWithJournal(place, writes) {
    const journal = JSON.stringify(writes.map((write) => [...write, sealOf(write[0])]));
    try {
        putAllOrNone([[journalOf(place), journal], ...writes, [journalOf(place), null]]);
    }
    catch {
        putAllOrNone(writes); // there may be room for the save, but not for a second copy
    }
}
/** Finishes the write of a tab that was killed, but for the items that have changed since. */
function replayJournal(place) {
    const journal = localStorage.getItem(journalOf(place));
    if (journal === null)
        return;
    localStorage.removeItem(journalOf(place));
    try {
        const entries = JSON.parse(journal);
        const due = entries.filter(([name, , seal]) => name.startsWith(place) && sealOf(name) === seal);
        putWithJournal(place, due.map(([name, item]) => [name, item]));
    }
    catch {
        // The journal is damaged. Each item is still sound by itself.
    }
}
function noteChange({ place, changed }, name) {
    const suffix = name.slice(place.length);
    if (name.startsWith(place) && /^(:[^/]*)?$/.test(suffix))
        changed?.add(suffix);
}
function startWatching(items) {
    replayJournal(items.place);
    addEventListener("storage", ({ key }) => noteChange(items, key ?? items.place));
    // A page that comes back from the browser's history has missed those events.
    addEventListener("pageshow", ({ persisted }) => persisted && noteChange(items, items.place));
    return new Set([""]);
}
function nextChangedItem(items) {
    const changed = (items.changed ??= startWatching(items));
    if (changed.size === 0)
        return 0;
    const suffix = (items.reader ??= changed.values()).next().value;
    changed.delete(suffix);
    if (suffix === "")
        for (const name of Object.keys(localStorage))
            if (name !== items.place)
                noteChange(items, name);
    return replyLetters(suffix.replaceAll(slashStandIn, "/"));
}
function writeStagedItems({ place, staged }) {
    // Removals go first, to make room.
    const writes = [...staged].sort(([, a], [, b]) => Number(b === null) - Number(a === null));
    staged.clear();
    if (writes.length > 1)
        putWithJournal(place, writes);
    else
        writes.forEach(put);
    return 0;
}
export const storageImports = {
    pagePath() {
        // A `srcdoc` frame has no address, and goes by that of the page that it is in.
        const { pathname } = location.protocol === "about:" ? new URL(document.baseURI) : location;
        const folder = document.querySelector("meta[name=limner-folder]")?.content; // from --serve
        return reply(pathname.replace(/\/index\.html$/, "/") + (folder ? `#${folder}` : ""));
    },
    formerPageName: () => reply(location.pathname.replace(/index\.html$/, "")),
    openItems: (place, size) => opened.push({ place: textAt(place, size), staged: new Map() }) - 1,
    readItem: (items, suffix, size) => orRefusal(() => {
        const item = localStorage.getItem(nameAt(opened[items], suffix, size));
        return item === null ? 0 : replyLetters(item);
    }),
    nextChangedItem: (items) => orRefusal(() => nextChangedItem(opened[items])),
    stageItem(items, suffix, size, bytes, count) {
        opened[items].staged.set(nameAt(opened[items], suffix, size), bytes ? lettersAt(bytes, count) : null);
    },
    writeStagedItems: (items) => orRefusal(() => writeStagedItems(opened[items])),
};
