// What a worker's main thread shares with its watchdog.

export const enum Slot {
    /** Grows whenever the event loop has a turn. */
    Beats,
    /** 1 while it waits for the server to read. */
    IsWriting,
}

export interface WatchdogData {
    pulse: Int32Array;
    megabytes: number;
}
