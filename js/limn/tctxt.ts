import { reply } from "../host/memory";
import { packColor } from "./colors";
import { Component, defineReplaceable, defineWatched, dress, fontOf, Look, look, moreOf, setWords } from "./component";
import { core } from "./core";
import { choice, toNumber } from "./faults";
import { addressOf, Kind, kind, refresh } from "./fields";

/** Align and Baseline, each with the names that mean the same after it. */
const aligns = ["left", "center", "right", "start", "end"] as const;
const baselines = ["top", "hanging", "middle", "alphabetic", "bottom", "ideographic"] as const;

/** A line of text, or several, with a box behind it. */
export class Tctxt extends Component {
    /** @internal */
    static override [kind] = Kind.Plain;

    declare size: string | number;
    declare align: CanvasTextAlign;
    declare baseline: CanvasTextBaseline;
    /** Outlines the letters instead of filling them. This is Limn's spelling; `stroke` is the same field. */
    declare storke: boolean;
    declare background: string | null;
    /** The total for both sides. */
    declare paddingX: number;
    declare paddingY: number;

    constructor(
        size: string | number = "16px",
        font = "Arial",
        color = "black",
        x = 0,
        y = 0,
        align: CanvasTextAlign = "left",
        stroke = false,
        baseline: CanvasTextBaseline = "hanging",
        background: string | null = null,
        paddingX = 0,
        paddingY = 0,
    ) {
        super(0, 0, color, x, y, "text");
        Object.assign(moreOf(this), {
            text: "",
            size,
            font,
            align,
            storke: stroke,
            baseline,
            background,
            paddingX,
            paddingY,
        });
        this[refresh]();
    }

    get stroke(): boolean {
        return this.storke;
    }
    set stroke(stroke) {
        this.storke = stroke;
    }

    /** The width of the longest line, without the padding. */
    get textWidth(): number {
        return core.textWidth(addressOf(this));
    }
    set textWidth(_measured) {}

    override setText(text: unknown): void {
        this.text = text as string;
    }

    /** @internal */
    override [look](): Look {
        return Look.Text;
    }

    /** @internal */
    override [dress](): void {
        const { size = 16, font, align, storke, baseline, background, paddingX, paddingY } = moreOf(this);
        const style = [
            [0, 1, 2, 0, 2][choice("a Tctxt's align", align || "left", aligns)] ?? 0,
            [0, 1, 2, 3, 4, 4][choice("a Tctxt's baseline", baseline || "hanging", baselines)] ?? 1,
            Number(!!storke),
            background ? packColor(background) : 0,
            toNumber(paddingX) || 0,
            toNumber(paddingY) || 0,
        ];
        const css = fontOf(size, font);
        setWords(this);
        core.setStyle(addressOf(this), reply(css), ...style);
    }
}

defineReplaceable(Tctxt, "update");
defineWatched(Tctxt, "size align baseline storke background paddingX paddingY");
