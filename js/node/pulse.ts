// What a worker's main thread shares with its watchdog.

export const enum Slot {
    /** Grows whenever the event loop has a turn, or a room is made, ticks or gets a message. */
    Beats,
    /** 1 while it waits for the server to read. */
    IsWriting,
}

export interface WatchdogData {
    pulse: Int32Array;
    megabytes: number;
}
