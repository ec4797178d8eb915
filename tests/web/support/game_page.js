// Opens a JavaScript game with the tools on, as `limner run` would.

/** `url` is that of the game's folder, with any query. */
export async function visitWithTools(page, url) {
    await page.route(
        (asked) => asked.href === new URL(url).href,
        async (route) => {
            const html = await (await fetch(url)).text();
            const body = html.replace("<script", '<meta name="limner-tools"><script');
            await route.fulfill({ contentType: "text/html", body });
        },
    );
    await page.goto(url);
}
