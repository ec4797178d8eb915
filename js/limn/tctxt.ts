import { type Align, type Baseline, script } from "../api/generated/bindings";
import { refresh } from "../api/handle";
import { packColor, spellColor } from "./colors";
import {
    applyLook,
    Component,
    core,
    defineClass,
    defineWatched,
    engineClass,
    fontOf,
    look,
    moreOf,
    setWords,
} from "./component";
import { attempt, toNumber } from "./lenient";
import { page } from "./page";

/** Canvas 2D's names that the engine lacks. */
const synonyms = new Map<unknown, string>([
    ["start", "left"],
    ["end", "right"],
    ["ideographic", "bottom"],
]);

/** A line of text, or several, with a box behind it. */
export class Tctxt extends Component {
    /** @internal */
    static override [engineClass] = Component[engineClass];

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
        return page().textWidth(core(this));
    }
    set textWidth(_measured) {}

    override setText(text: unknown): unknown {
        return (this.text = text as string);
    }

    /** @internal */
    override [look](): "text" {
        return "text";
    }

    /** @internal */
    override [applyLook](): void {
        const { size = 16, font, align, storke, baseline, background, paddingX, paddingY } = moreOf(this);
        const style = {
            font: fontOf(size, font),
            stroke: !!storke,
            background: spellColor(background ? packColor(background) : 0),
            paddingX: toNumber(paddingX) || 0,
            paddingY: toNumber(paddingY) || 0,
        };
        const place = {
            align: (synonyms.get(align) ?? (align || undefined)) as Align,
            baseline: (synonyms.get(baseline) ?? (baseline || undefined)) as Baseline,
        };
        const apply = (more: object): boolean => (script.setTextStyle(core(this), { ...style, ...more }), true);
        setWords(this);
        if (!attempt("a Tctxt's align or baseline", [], () => apply(place))) apply({});
    }
}

defineClass(Tctxt, "update");
defineWatched(Tctxt, "size align baseline storke background paddingX paddingY");
