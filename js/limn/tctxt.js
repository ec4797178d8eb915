import { script } from "../api/generated/bindings";
import { refresh } from "../api/handle";
import { packColor, spellColor } from "./colors";
import { applyLook, Component, core, defineClass, defineWatched, engineClass, fontOf, look, moreOf, setWords, } from "./component";
import { attempt, toNumber } from "./lenient";
import { page } from "./page";
/** Canvas 2D's names that the engine lacks. */
const synonyms = new Map([
    ["start", "left"],
    ["end", "right"],
    ["ideographic", "bottom"],
]);
/** A line of text, or several, with a box behind it. */
export class Tctxt extends Component {
    /** @internal */
    static [engineClass] = Component[engineClass];
    constructor(size = "16px", font = "Arial", color = "black", x = 0, y = 0, align = "left", stroke = false, baseline = "hanging", background = null, paddingX = 0, paddingY = 0) {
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
    get stroke() {
        return this.storke;
    }
    set stroke(stroke) {
        this.storke = stroke;
    }
    /** The width of the longest line, without the padding. */
    get textWidth() {
        return page().textWidth(core(this));
    }
    set textWidth(_measured) { }
    setText(text) {
        return (this.text = text);
    }
    /** @internal */
    [look]() {
        return "text";
    }
    /** @internal */
    [applyLook]() {
        const { size = 16, font, align, storke, baseline, background, paddingX, paddingY } = moreOf(this);
        const style = {
            font: fontOf(size, font),
            stroke: !!storke,
            background: spellColor(background ? packColor(background) : 0),
            paddingX: toNumber(paddingX) || 0,
            paddingY: toNumber(paddingY) || 0,
        };
        const place = {
            align: (synonyms.get(align) ?? (align || undefined)),
            baseline: (synonyms.get(baseline) ?? (baseline || undefined)),
        };
        const apply = (more) => (script.setTextStyle(core(this), { ...style, ...more }), true);
        setWords(this);
        if (!attempt("a Tctxt's align or baseline", [], () => apply(place)))
            apply({});
    }
}
defineClass(Tctxt, "update");
defineWatched(Tctxt, "size align baseline storke background paddingX paddingY");
