/** An element of index.html. */
export function element<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
    return document.getElementById(id) as Kind;
}

/** A string among the children is text, and never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    fields: Partial<HTMLElementTagNameMap[Tag]>,
    ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
    const made = Object.assign(document.createElement(tag), fields);
    made.append(...children);
    return made;
}

/** Marks the one link in a list that leads to `href`, and scrolls the list, but not the page, until it shows. */
export function markCurrent(list: HTMLElement, href: string): void {
    for (const link of Array.from(list.querySelectorAll("a"))) {
        link.ariaCurrent = link.getAttribute("href") === href ? "true" : null;
        if (!link.ariaCurrent) continue;
        const [inner, outer] = [link.getBoundingClientRect(), list.getBoundingClientRect()];
        if (inner.left < outer.left || inner.right > outer.right)
            list.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
    }
}
