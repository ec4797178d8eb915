// What the page says beside the game: how far it has loaded, and why it has stopped. The elements are index.html's.

export const element = <Kind extends HTMLElement>(selector: string): Kind => document.querySelector(selector) as Kind;

const progress = element<HTMLProgressElement>("#progress");

/** From 0 to 1. */
export function showProgress(share: number): void {
    progress.value = share;
}

export function hideProgress(): void {
    progress.hidden = true;
}

export function showNotice(words: string): void {
    hideProgress();
    element("#notice span").textContent = words;
    element("#notice button").onclick = () => location.reload();
    element("#notice").hidden = false;
}
