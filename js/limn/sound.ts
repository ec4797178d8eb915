export const moveSound = {};
