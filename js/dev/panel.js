// What the tools show on the page. It lies outside the body and in a shadow, where a game's styles and queries miss it.
export const host = document.createElement("limner-tools");
const shadow = host.attachShadow({ mode: "open" });
host.style.cssText = "all: initial; position: fixed; z-index: 2147483646";
export function showPart(part) {
    if (!part.parentNode)
        shadow.append(part);
    if (!host.isConnected)
        document.documentElement.append(host);
}
const banner = document.createElement("p");
banner.role = "alert";
banner.style.cssText = `position: fixed; inset: auto 0 0; margin: 0; padding: 12px 16px; color: white;
    font: 15px/1.4 monospace; overflow-wrap: anywhere; pointer-events: none`;
export function announce(message, isError) {
    banner.textContent = message;
    banner.style.background = isError ? "#8b1a1a" : "#1a5c2e";
    showPart(banner);
}
