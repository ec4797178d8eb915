// What the page says beside the game: how far it has loaded, and why it has stopped. The elements are index.html's.
export const element = (selector) => document.querySelector(selector);
const progress = element("#progress");
/** From 0 to 1. */
export function showProgress(share) {
    progress.value = share;
}
export function hideProgress() {
    progress.hidden = true;
}
export function showNotice(words) {
    hideProgress();
    element("#notice span").textContent = words;
    element("#notice button").onclick = () => location.reload();
    element("#notice").hidden = false;
}
