// Time that passes only with ticks, so that a game's timers and dates come out the same in a replay.
/** The browser's own. */
export const realNow = performance.now.bind(performance);
export const realTimeout = setTimeout.bind(window);
const realClear = clearTimeout.bind(window);
const timers = new Map();
/** Far from the browser's ids, so that a timer from before can still be cleared. */
let lastId = 1e9;
/** In milliseconds. */
let now = 0;
const timerSetter = (repeats) => (handler, delay, ...values) => {
    const wait = Math.max(Number(delay) | 0, repeats ? 4 : 1);
    const call = () => Reflect.apply(typeof handler === "function" ? handler : Function(handler), window, values);
    timers.set(++lastId, { due: now + wait, period: repeats ? wait : undefined, call });
    return lastId;
};
/** From now on the page's clocks and timers go by passTime(). `date` is what Date.now() starts at. */
export function stopClock(date) {
    const clear = (id) => void (timers.delete(Number(id)) || realClear(id));
    performance.now = () => now;
    Date.now = () => Math.floor(date + now);
    Object.assign(window, {
        setTimeout: timerSetter(false),
        setInterval: timerSetter(true),
        clearTimeout: clear,
        clearInterval: clear,
        Date: new Proxy(Date, {
            construct: (real, values, made) => Reflect.construct(real, values.length ? values : [Date.now()], made),
            apply: () => String(new Date()),
        }),
    });
}
/** The earliest that is due by then; of equals, the oldest. */
function firstDue(end) {
    let first;
    for (const entry of timers)
        if (first ? entry[1].due < first[1].due : entry[1].due <= end)
            first = entry;
    return first;
}
/** Calls the timers that fall due within so many milliseconds. */
export function passTime(length) {
    const rounding = 1e-6; // sixty sixtieths must make a second
    const end = now + length;
    for (let next; (next = firstDue(end + rounding));) {
        const [id, timer] = next;
        now = Math.max(now, timer.due);
        if (timer.period)
            timer.due += timer.period;
        else
            timers.delete(id);
        try {
            timer.call();
        }
        catch (error) {
            reportError(error);
        }
    }
    now = Math.abs(end - Math.round(end)) < rounding ? Math.round(end) : Math.max(now, end);
}
const { port1, port2 } = new MessageChannel();
const sleepers = [];
port1.onmessage = () => sleepers.shift()?.();
/** Lets all that the game awaits go on, as far as it can without time. A timer would take 4 ms. */
export function breathe() {
    port2.postMessage(0);
    return new Promise((resume) => sleepers.push(resume));
}
