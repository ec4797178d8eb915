// Which events belong to the page's own controls, and not to the game.
const controls = `a[href], area[href], button, input, select, textarea, summary, audio, video[controls],
    [role=button], [role=link], [role=checkbox], [role=radio], [role=switch], [role=slider], [role=tab],
    [role=menuitem], [role=option]`;
/** The elements that an event passes through, from its target outwards. */
export const elementsOf = (event) => event.composedPath().filter((each) => each instanceof Element);
/** Whether a key press is meant for a text box. */
export function isTyping(event) {
    const target = event.composedPath()[0];
    if (target instanceof HTMLInputElement)
        return !/^(button|checkbox|radio|range|submit|reset)$/.test(target.type);
    return target instanceof HTMLTextAreaElement || (target instanceof HTMLElement && target.isContentEditable);
}
/** Whether a press is on a button, link, form field or the like, or on the page's scroll bar. */
export function isOnControl(event) {
    const elements = elementsOf(event);
    const page = document.scrollingElement;
    if (page && elements[0] === document.documentElement)
        return event.clientX >= page.clientWidth || event.clientY >= page.clientHeight;
    const isControl = (element) => element.matches(controls) || (element instanceof HTMLLabelElement && !!element.control);
    return isTyping(event) || elements.some(isControl);
}
/** Whether the focused element has a use of its own for a key that would otherwise scroll. */
export function usesKey(focused, key) {
    if (focused.matches("a[href]:not([role])"))
        return false;
    const isButton = focused.matches(":is(button, summary):not([role]), [role=button], input:is([type=button], [type=submit], [type=checkbox])");
    return key === " " || !isButton;
}
