// WebDriver cannot run a script before a page's own, so such scripts are written into the page on its way.
import { once } from "node:events";
import http from "node:http";
import net from "node:net";

/** Adds a script to a page and to its srcdoc frames. It is ASCII whatever the encoding, and leaves no element behind. */
export function withScript(html, source) {
    const encoded = encodeURIComponent(source).replaceAll("'", "%27");
    const tag = `<script>document.currentScript.remove(); (0, eval)(decodeURIComponent('${encoded}'))</script>`;
    const start = String.raw`(\xEF\xBB\xBF)?\s*(<!doctype[^>]*>)?\s*(<html[^>]*>)?\s*(<head>)?\s*(<meta charset[^>]*>)?`;
    return html.replace(new RegExp(`(^| srcdoc=")${start}`, "gi"), (found) => found + tag);
}

/**
 * Stands in front of a test's own server, and passes its pages through `rewrite`, as Latin-1. Gives `origin` and
 * `close()`. Being a new origin, it also starts with empty storage, as a new context does in Playwright.
 */
export async function startProxy({ hostname, port }, rewrite) {
    const server = http.createServer((request, response) => {
        const headers = { ...request.headers, "accept-encoding": "identity" };
        const forwarded = http.request({ hostname, port, method: request.method, path: request.url, headers });
        request.pipe(forwarded).on("error", () => response.destroy());
        forwarded.on("response", async (answer) => {
            const isPage = answer.headers["content-type"]?.startsWith("text/html");
            if (isPage) delete answer.headers["content-length"];
            response.writeHead(answer.statusCode, answer.headers);
            if (!isPage) return answer.pipe(response);
            response.end(rewrite((await answer.setEncoding("latin1").toArray()).join("")), "latin1");
        });
    });

    const sockets = new Set();
    server.on("connection", (socket) => sockets.add(socket));
    server.on("upgrade", (request, near) => {
        const far = net.connect({ host: hostname, port, noDelay: true });
        const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
        far.write(`GET ${request.url} HTTP/1.1\r\n${headers.join("")}\r\n`);
        for (const [from, to] of [
            [near, far],
            [far, near],
        ])
            from.on("error", () => to.destroy()).pipe(to);
        sockets.add(far);
    });

    await once(server.listen(0, "127.0.0.1"), "listening");
    return {
        origin: `http://127.0.0.1:${server.address().port}`,
        close() {
            server.close();
            for (const socket of sockets) socket.destroy();
        },
    };
}
