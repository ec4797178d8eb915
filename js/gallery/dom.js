/** An element of index.html. */
export function element(id) {
    return document.getElementById(id);
}
/** A string among the children is text, and never markup. */
export function make(tag, fields, ...children) {
    const made = Object.assign(document.createElement(tag), fields);
    made.append(...children);
    return made;
}
/** Marks the one link in a list that leads to `href`, and scrolls the list, but not the page, until it shows. */
export function markCurrent(list, href) {
    for (const link of Array.from(list.querySelectorAll("a"))) {
        link.ariaCurrent = link.getAttribute("href") === href ? "true" : null;
        if (!link.ariaCurrent)
            continue;
        const [inner, outer] = [link.getBoundingClientRect(), list.getBoundingClientRect()];
        if (inner.left < outer.left || inner.right > outer.right)
            list.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
    }
}
