// Points the page's elements at the embedded files, whether the HTML or a script has made them.
import { blobAt, originalOf, withBlobs } from "./addresses";
/** What a browser loads as soon as it is named, by attribute. src/cli/export/script_page.cpp has the same list. */
const loaders = {
    src: ["img", "audio", "video", "source", "track", "input", "embed", "script"],
    srcset: ["img", "source"],
    poster: ["video"],
    data: ["object"],
    href: ["link", "image", "use"],
};
/** The export has put this before such an attribute's name, so that the browser does not ask for the file. */
const heldBack = "data-limner-";
const { setAttribute } = Element.prototype;
function valueFor(element, name, value) {
    if (name === "style")
        return withBlobs(value);
    if (!Object.hasOwn(loaders, name) || !loaders[name].includes(element.localName))
        return value;
    return name === "srcset" ? value.replace(/[^\s,](\S*[^\s,])?/g, (word) => blobAt(word)) : blobAt(value);
}
function mendOne(element) {
    for (const attribute of Array.from(element.attributes)) {
        const { localName, value } = attribute;
        if (localName.startsWith(heldBack)) {
            const name = localName.slice(heldBack.length);
            element.removeAttribute(localName);
            setAttribute.call(element, name, valueFor(element, name, value));
            // It has already passed over a source that had no address.
            if (element.localName === "source")
                element.closest("audio, video")?.load();
        }
        else {
            const mended = valueFor(element, localName, value);
            if (mended !== value)
                attribute.value = mended;
        }
    }
    if (element instanceof HTMLStyleElement) {
        const mended = withBlobs(element.textContent);
        if (mended !== element.textContent)
            element.textContent = mended;
    }
    if (element instanceof HTMLTemplateElement)
        mendAll(element.content);
}
function mendAll(root) {
    if (root instanceof Element)
        mendOne(root);
    if (root instanceof Element || root instanceof DocumentFragment)
        root.querySelectorAll("*").forEach(mendOne);
}
function mendChanges(changes) {
    for (const { target, addedNodes, attributeName } of changes) {
        if (attributeName || target instanceof HTMLStyleElement)
            mendOne(target);
        addedNodes.forEach(mendAll);
    }
}
const observer = new MutationObserver(mendChanges);
function watchPage() {
    observer.observe(document, { subtree: true, childList: true, attributeFilter: ["style"] });
    // The load event must wait for the page's last images too.
    document.addEventListener("readystatechange", () => mendChanges(observer.takeRecords()));
    mendAll(document.documentElement);
}
/** An element need not be on the page to load its file, so the observer is not enough. */
function interceptAttributes() {
    for (const [name, tags] of Object.entries(loaders)) {
        for (const tag of tags) {
            const owner = Object.getPrototypeOf(document.createElement(tag));
            if (!(name in owner))
                continue; // it is SVG's
            const { get, set } = descriptorOf(owner, name);
            Object.defineProperty(owner, name, {
                configurable: true,
                enumerable: true,
                get() {
                    return originalOf(get.call(this));
                },
                set(value) {
                    set.call(this, valueFor(this, name, String(value)));
                },
            });
        }
    }
    Element.prototype.setAttribute = function (name, value) {
        setAttribute.call(this, name, valueFor(this, String(name).toLowerCase(), String(value)));
    };
}
function descriptorOf(prototype, name) {
    const own = Object.getOwnPropertyDescriptor(prototype, name);
    return own ?? descriptorOf(Object.getPrototypeOf(prototype), name);
}
/** An image that is made from HTML starts to load before the observer hears of it. */
function interceptHtml() {
    const { set } = descriptorOf(Element.prototype, "innerHTML");
    Object.defineProperty(Element.prototype, "innerHTML", {
        set(html) {
            set.call(this, html);
            mendAll(this);
        },
    });
    const { insertAdjacentHTML } = Element.prototype;
    Element.prototype.insertAdjacentHTML = function (where, html) {
        insertAdjacentHTML.call(this, where, html);
        mendChanges(observer.takeRecords());
        if (!this.isConnected)
            mendAll(this.parentNode ?? this);
    };
}
export function interceptElements() {
    interceptAttributes();
    interceptHtml();
    watchPage();
}
