// The browser's frames, and a way to give an engine frames of the benchmark's own.

const request = requestAnimationFrame.bind(window);

export const nextFrame = (): Promise<number> => new Promise(request);

/**
 * Call before an engine's loop starts. Each call of the result then runs one frame of that loop, and tells it that a
 * sixtieth of a second has gone by. So it makes one tick in each frame, however long that really took.
 */
export function takeFrames(startTime = 0): () => void {
    let waiting: FrameRequestCallback[] = [];
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    let count = 0;
    return () => {
        const due = waiting;
        waiting = [];
        // limner.js starts half a tick in, and shows the moment between two ticks. This makes that the later one.
        const ticks = count === 0 ? 0 : count + 0.499;
        ++count;
        for (const callback of due) callback(startTime + (ticks * 1000) / 60);
    };
}
