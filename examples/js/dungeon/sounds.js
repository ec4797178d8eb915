// The music, which is in files, and the effects, which are made from numbers.
import { display } from "./setup.js";

const { SoundManager, Synth, ui } = Limner;

export const sounds = new SoundManager();

// An MP3 has silence at each end. So each file holds a little more than its tune, and loops between two points inside.
export const MUSIC = Object.entries({ hearth: 24, depths: 32, king: 25.6 }).map(([name, seconds]) => ({
    name: `music_${name}`,
    path: `${name}.mp3`,
    options: { loopStart: 2, loopEnd: 2 + seconds },
}));

/** Each is a volume and a Synth. These are heard often, so their pitch varies. */
const NOISES = {
    step: [0.1, { wave: "noise", frequency: 700, ms: 45, lowPass: 900 }],
    swing: [0.4, { wave: "noise", frequency: 2400, slide: -1.5, ms: 160, attack: 25, lowPass: 2600 }],
    dash: [0.35, { wave: "noise", frequency: 900, slide: 2, ms: 200, attack: 40, lowPass: 3200 }],
    hit: [0.5, Synth.hit()],
    slay: [0.5, { wave: "noise", frequency: 1500, slide: -3, ms: 340 }],
    hurt: [0.5, { wave: "sawtooth", frequency: 330, slide: -1.6, ms: 280, vibrato: 2, vibratoRate: 30 }],
    smash: [0.4, { wave: "noise", frequency: 5200, slide: -2, ms: 170, sustain: 0.1 }],
    squeak: [0.15, { wave: "triangle", frequency: 2100, slide: 0.5, ms: 130, vibrato: 3, vibratoRate: 32 }],
    rattle: [0.25, { frequency: 150, ms: 200, vibrato: 10, vibratoRate: 28, duty: 0.12 }],
    cast: [0.3, { wave: "sine", frequency: 900, slide: -1.5, ms: 300, vibrato: 2, vibratoRate: 22 }],
    roar: [0.55, { wave: "sawtooth", frequency: 95, slide: -0.6, ms: 700, attack: 60, vibrato: 2, lowPass: 900 }],
    bars: [0.35, { frequency: 85, slide: -0.5, ms: 380, vibrato: 5, vibratoRate: 24, lowPass: 1400 }],
    boom: [0.6, Synth.explosion()],
};

/** These are notes, which must stay in tune. */
const CHIMES = {
    heal: [0.3, { wave: "triangle", frequency: 587, step: 7, stepAt: 70, ms: 260 }],
    treasure: [0.35, Synth.powerUp()],
    dodge: [0.3, { wave: "sine", frequency: 1175, step: 12, stepAt: 50, ms: 300 }],
    move: [0.2, { wave: "triangle", frequency: 440, ms: 50 }],
    accept: [0.25, { wave: "triangle", frequency: 587, step: 5, stepAt: 50, ms: 150 }],
};

export function loadSounds() {
    for (const { name, path, options } of MUSIC) sounds.load(name, path, options);
    for (const [name, [volume, synth]] of Object.entries(NOISES))
        sounds.load(name, synth, { volume, pitchVariation: 0.12 });
    for (const [name, [volume, synth]] of Object.entries(CHIMES)) sounds.load(name, synth, { volume });
    ui.theme(display).onMove = () => sounds.play("move");
    ui.theme(display).onAccept = () => sounds.play("accept");
}
