// The player's input, as the events of src/platform/web/input.hpp.

export enum Input {
    Key,
    Typed,
    MouseMove,
    MouseButton,
    Wheel,
    Touch,
    PadPlug,
    PadButton,
    PadAxis,
    FocusLost,
    FocusGained,
    KeyLabel,
    Handheld,
}

/** `which` is the key, byte, button, finger or pad. A place is in the canvas's own pixels. */
export type Post = (kind: Input, which?: number, down?: boolean, x?: number, y?: number) => void;

export function postText(post: Post, text: string): void {
    for (const byte of new TextEncoder().encode(text)) post(Input.Typed, byte);
}
