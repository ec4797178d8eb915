// Where each picture is in sprites.png.
const { AnimatedSprite, Image, SpriteSheet } = Limner;

const atlas = new Image("sprites.png");

/**
 * A row of frames. `box` is the part of a frame that collides, and each clip is [first frame, last frame, ticks for
 * each]. With no clips, "idle" plays all the frames.
 */
function sheet([x, y, frameWidth, frameHeight], count, box, clips = { idle: [0, count - 1, 7] }) {
    const frames = new SpriteSheet(
        atlas.region(x, y, count * frameWidth, frameHeight),
        { frameWidth, frameHeight },
        count,
    );
    for (const [name, [first, last, speed]] of Object.entries(clips)) frames.addAnimation(name, { first, last, speed });
    return box ? frames.withHitBox({ x: box[0], y: box[1], width: box[2], height: box[3] }) : frames;
}

const FEET = [7, 14, 10, 9];

export const sheets = {
    hero: sheet([0, 0, 24, 24], 9, FEET, { idle: [0, 3, 9], run: [4, 7, 6], strike: [8, 8, 1] }),
    skeleton: sheet([0, 24, 24, 24], 6, FEET, { idle: [0, 3, 9], windUp: [4, 4, 1], strike: [5, 5, 1] }),
    keeper: sheet([144, 24, 24, 24], 4, FEET, { idle: [0, 3, 14] }),
    bat: sheet([0, 48, 24, 24], 4, [7, 10, 10, 8], { idle: [0, 3, 6], windUp: [0, 3, 2], strike: [2, 2, 1] }),
    cultist: sheet([96, 48, 24, 24], 4, FEET, { idle: [0, 1, 16], windUp: [2, 3, 4] }),
    king: sheet([0, 72, 40, 44], 6, [10, 22, 20, 18], { idle: [0, 3, 10], windUp: [4, 5, 4], strike: [0, 3, 2] }),
    slash: sheet([0, 116, 40, 40], 4),
    pillar: sheet([160, 116, 18, 36], 1, [3, 26, 12, 10]),
    brazier: sheet([184, 116, 16, 28], 4, [3, 19, 10, 8]),
    sconce: sheet([0, 160, 16, 16], 4),
    ember: sheet([64, 160, 16, 16], 4),
    bolt: sheet([128, 160, 16, 16], 2, [6, 6, 4, 4]),
    pot: sheet([160, 160, 16, 16], 1, [3, 6, 10, 9]),
    bars: sheet([176, 156, 16, 24], 1, [0, 8, 16, 16]),
    heart: sheet([192, 160, 12, 12], 1),
    key: sheet([216, 160, 12, 12], 1),
    goldHeart: sheet([228, 160, 12, 12], 1),
    door: sheet([0, 176, 32, 32], 1),
};

export const icons = {
    heart: atlas.region(192, 160, 12, 12),
    emptyHeart: atlas.region(204, 160, 12, 12),
    key: atlas.region(216, 160, 12, 12),
    keeper: atlas.region(32, 176, 24, 24),
    king: atlas.region(56, 176, 24, 24),
};

/** One of the sheets as a sprite, which starts with its centre at a point. */
export class Actor extends AnimatedSprite {
    constructor(name, at) {
        super(sheets[name], 0, 0);
        this.kind = name;
        this.setCenter(at);
        this.playAnimation("idle");
    }
}
