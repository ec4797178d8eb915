// Where CSS has put a canvas's pixels: its transforms and its ancestors', border, padding, object-fit and position.
/** The product of the CSS `zoom` of an element and its ancestors. */
function zoomOf(element) {
    if (!element)
        return 1;
    return element.currentCSSZoom ?? (Number(getComputedStyle(element).zoom) || 1) * zoomOf(element.parentElement);
}
/** WebKit, for as long as it lacks currentCSSZoom, divides an element's place on the page by its zoom. */
function boundingBox(canvas) {
    const box = canvas.getBoundingClientRect();
    const zoom = canvas.currentCSSZoom || !window.webkitConvertPointFromPageToNode ? 1 : zoomOf(canvas);
    if (zoom === 1)
        return box;
    const { x, y, width, height } = box;
    return new DOMRect((x + scrollX) * zoom - scrollX, (y + scrollY) * zoom - scrollY, width * zoom, height * zoom);
}
/** The picture's size under an `object-fit`, in a content box of that width and height. */
function fitted(canvas, fit, width, height) {
    const scales = [width / canvas.width, height / canvas.height];
    const contain = Math.min(...scales);
    const scale = { contain, cover: Math.max(...scales), none: 1, "scale-down": Math.min(contain, 1) }[fit];
    return scale === undefined ? [width, height] : [canvas.width * scale, canvas.height * scale];
}
/** Resolves a computed `object-position`. Its percentages are of the spare room, and may stand inside a calc(). */
function positioned(position, spare) {
    if (position === "50% 50%")
        return [spare[0] / 2, spare[1] / 2];
    const lengths = position
        .split(/(?<![-+*/,]) (?![-+*/] )/)
        .map((length, axis) => length.replace(/(-?[\d.e]+)%/g, (_, percent) => `${(percent * spare[axis]) / 100}px`));
    const { e, f } = new DOMMatrix(`translate(${lengths.join()})`);
    return [e, f];
}
function layoutOf(canvas) {
    const style = getComputedStyle(canvas);
    const border = (side) => parseFloat(style.getPropertyValue(`border-${side}-width`));
    const edge = (side) => border(side) + parseFloat(style.getPropertyValue(`padding-${side}`));
    const edges = [edge("left") + edge("right"), edge("top") + edge("bottom")];
    const [width, height] = [style.width, style.height].map((length, axis) => parseFloat(length) - (style.boxSizing === "border-box" ? edges[axis] : 0));
    const [across, down] = fitted(canvas, style.objectFit, width, height);
    const [x, y] = positioned(style.objectPosition, [width - across || 0, height - down || 0]);
    return {
        size: [width + edges[0], height + edges[1]],
        border: [border("left"), border("top")],
        picture: new DOMRect(edge("left") + x, edge("top") + y, across, down),
    };
}
/**
 * Where a canvas's picture lies in the window. It is empty if the canvas is not shown. A rotated, skewed or mirrored
 * canvas is taken to fill its bounding box upright.
 */
export function contentBox(canvas) {
    const box = boundingBox(canvas);
    if (!box.width || !box.height)
        return new DOMRect();
    const { size, picture } = layoutOf(canvas);
    const [across, down] = [box.width / size[0], box.height / size[1]];
    const { x, y, width, height } = picture;
    return new DOMRect(box.x + x * across, box.y + y * down, width * across, height * down);
}
/**
 * A point of the window, measured from the corner of the canvas's border box with every transform undone. The
 * standards offer this only as an event's offsetX and offsetY, which some browsers round to whole pixels.
 */
function untransformed(canvas, border, clientX, clientY) {
    const zoom = zoomOf(canvas);
    // WebKit's offsets start outside the border, and not inside it, but it has a call of its own.
    if (window.webkitConvertPointFromPageToNode) {
        const { x, y } = window.webkitConvertPointFromPageToNode(canvas, new WebKitPoint(clientX + scrollX, clientY + scrollY));
        return [x / zoom, y / zoom];
    }
    let point = [NaN, NaN];
    const read = (event) => {
        const { offsetX, offsetY } = event;
        point = [border[0] + offsetX / zoom, border[1] + offsetY / zoom];
    };
    canvas.addEventListener("limnermeasure", read, { once: true });
    canvas.dispatchEvent(new PointerEvent("limnermeasure", { clientX, clientY, view: window }));
    return point;
}
/** Whether transforms have only moved and stretched the canvas, so that its corners are those of its bounding box. */
function isUpright(canvas, box, { size, border }) {
    const [slackX, slackY] = [1 + size[0] / box.width, 1 + size[1] / box.height]; // for rounding, both in and out
    const [left, top] = untransformed(canvas, border, box.left, box.top);
    const [, topAtRight] = untransformed(canvas, border, box.right, box.top);
    const [leftAtBottom] = untransformed(canvas, border, box.left, box.bottom);
    return ([left, leftAtBottom].every((x) => Math.abs(x) <= slackX) &&
        [top, topAtRight].every((y) => Math.abs(y) <= slackY));
}
/** A point of the window in the canvas's own pixels, or undefined if the canvas is not shown. */
export function canvasPoint(canvas, clientX, clientY) {
    const box = boundingBox(canvas);
    if (!box.width || !box.height)
        return undefined;
    const layout = layoutOf(canvas);
    const { size, border, picture } = layout;
    const [x, y] = isUpright(canvas, box, layout)
        ? [((clientX - box.x) / box.width) * size[0], ((clientY - box.y) / box.height) * size[1]]
        : untransformed(canvas, border, clientX, clientY);
    // Without the errors of the divisions, which would put a press on a grid's line in the cell before it.
    const exact = (value) => Math.round(value * 1e9) / 1e9 + 0;
    const point = [
        exact(((x - picture.x) / picture.width) * canvas.width),
        exact(((y - picture.y) / picture.height) * canvas.height),
    ];
    return point.every(isFinite) ? point : undefined;
}
