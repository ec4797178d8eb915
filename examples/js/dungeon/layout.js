// Reads a room's rows of characters, which rooms.js explains. It draws nothing, so the server can use it too.
export const TILE = 16;
export const [COLUMNS, ROWS] = [22, 14];
export const [WIDTH, HEIGHT] = [COLUMNS * TILE, ROWS * TILE];

export const isWall = (room, x, y) => "#BtD".includes(room.rows[y]?.[x] ?? "#");

/** The centres of the cells that hold a character. What belongs in the middle of a room lies half a cell to the right. */
export function placesOf(room, character) {
    const across = "DKLk".includes(character) ? 1 : 0.5;
    return room.rows.flatMap((row, y) =>
        [...row].flatMap((cell, x) => (cell === character ? [{ x: (x + across) * TILE, y: (y + 0.5) * TILE }] : [])),
    );
}
