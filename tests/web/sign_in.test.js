// limner-server with key servers that answer as Firebase's and Supabase's do, and tokens that Node signs.
import assert from "node:assert/strict";
import { createHmac, generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import https from "node:https";
import os from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { run } from "./support/process.js";
import { startServer } from "./support/server.js";

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "limner keys "));
const read = (name) => fs.readFileSync(path.join(folder, name), "utf8");
const documents = new Map();
let keyServer, origin;

/** A new self-signed certificate, and its private key. */
async function certify(name, ...options) {
    const request = `req -x509 -nodes -subj /CN=${name} -keyout ${name}.key -out ${name}.pem`;
    await run(folder, "openssl", ...request.split(" "), "-newkey", "rsa:2048", ...options);
    return { cert: read(`${name}.pem`), key: read(`${name}.key`) };
}

before(async () => {
    keyServer = https.createServer(await certify("tls", "-addext", "subjectAltName=DNS:localhost"), (ask, answer) => {
        answer.writeHead(documents.has(ask.url) ? 200 : 404, { "Cache-Control": "public, max-age=600" });
        answer.end(JSON.stringify(documents.get(ask.url), null, 2));
    });
    await once(keyServer.listen(0, "127.0.0.1"), "listening");
    origin = `https://localhost:${keyServer.address().port}`;
    process.env.SSL_CERT_FILE = path.join(folder, "tls.pem");
});
after(() => {
    keyServer.close();
    fs.rmSync(folder, { recursive: true });
});

function tokenFor(header, claims, key) {
    const now = Math.floor(Date.now() / 1000);
    const parts = [header, { sub: "u1", iat: now, exp: now + 3600, ...claims }];
    const text = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
    const signature =
        header.alg === "HS256"
            ? createHmac("sha256", key).update(text).digest()
            : sign("sha256", Buffer.from(text), { key, dsaEncoding: "ieee-p1363" });
    return `${text}.${signature.toString("base64url")}`;
}

/** "matched", or why not. */
async function match(server, token) {
    const body = JSON.stringify({ game: "relay", token });
    return (await (await fetch(`${server.url}match`, { method: "POST", body })).json()).error ?? "matched";
}

async function start(t, flags) {
    const server = await startServer(flags);
    t.after(() => server.close());
    return server;
}

test("Firebase's tokens work for their own project alone", async (t) => {
    const [old, current] = await Promise.all([certify("old"), certify("current")]);
    const place = "/robot/v1/metadata/x509/securetoken@system.gserviceaccount.com";
    documents.set(place, { old: old.cert, current: current.cert });
    const claimsOf = (project) => ({ aud: project, iss: `https://securetoken.google.com/${project}`, auth_time: 1 });
    const flags = ["--jwt-key", origin + place, "--jwt-issuer", claimsOf("ours").iss];
    await assert.rejects(start(t, flags), /need --jwt-audience PROJECT_ID/);

    const server = await start(t, [...flags, "--jwt-audience", "ours"]);
    const ask = (kid, project, { key }) => match(server, tokenFor({ alg: "RS256", kid }, claimsOf(project), key));
    assert.equal(await ask("old", "ours", old), "matched");
    assert.equal(await ask("current", "ours", current), "matched");
    assert.match(await ask("current", "theirs", current), /audience/);
    assert.equal(await server.close(), 0);
    assert.match(server.log(), /"jwt_mismatch".*theirs.*--jwt-audience is .*ours/);
});

test("Supabase's tokens work with its key set, and with a key that is added later", async (t) => {
    const pairs = {
        first: { alg: "ES256", ...generateKeyPairSync("ec", { namedCurve: "P-256" }) },
        second: { alg: "RS256", ...generateKeyPairSync("rsa", { modulusLength: 2048 }) },
    };
    const place = "/auth/v1/.well-known/jwks.json";
    const publish = (kid) => {
        const { alg, publicKey } = pairs[kid];
        documents.set(place, { keys: [{ ...publicKey.export({ format: "jwk" }), kid, alg, key_ops: ["verify"] }] });
    };
    publish("first");
    const claims = { aud: "authenticated", iss: `${origin}/auth/v1`, role: "authenticated" };
    const flags = ["--jwt-key", origin + place, "--jwt-audience", claims.aud, "--jwt-issuer", claims.iss];
    const server = await start(t, flags);
    const ask = (kid) => match(server, tokenFor({ alg: pairs[kid].alg, kid }, claims, pairs[kid].privateKey));
    assert.equal(await ask("first"), "matched");

    assert.match(await ask("second"), /a key \(kid\) that this server lacks/);
    publish("second");
    for (let tries = 0; tries < 120 && (await ask("second")) !== "matched"; tries++) await sleep(250);
    assert.equal(await ask("second"), "matched");
    assert.match(await ask("first"), /lacks/);
});

test("Supabase's legacy secret admits a user, and not the project's public API key", async (t) => {
    const secret = "a legacy secret of more than 32 bytes/+==";
    fs.writeFileSync(path.join(folder, "secret"), `${secret}\n`);
    const server = await start(t, ["--jwt-key", path.join(folder, "secret"), "--jwt-audience", "authenticated"]);
    const ask = (claims) => match(server, tokenFor({ alg: "HS256", kid: "any" }, claims, secret));
    assert.equal(await ask({ aud: "authenticated" }), "matched");
    assert.match(await ask({ sub: undefined, iss: "supabase", role: "anon" }), /audience/);
});

test("a server does not start on keys that it cannot fetch, or whose server it cannot trust", async (t) => {
    const startOn = (url) => start(t, ["--jwt-key", url, "--jwt-audience", "ours"]);
    await assert.rejects(startOn(`${origin}/none`), /from localhost:\d+: it answers with the HTTP status 404/);
    await assert.rejects(startOn(origin.replace("localhost", "127.0.0.1")), /not trusted: IP address mismatch/);
    delete process.env.SSL_CERT_FILE;
    t.after(() => (process.env.SSL_CERT_FILE = path.join(folder, "tls.pem")));
    await assert.rejects(startOn(origin), /not trusted: self-signed certificate.*SSL_CERT_FILE/);
});

test("a URL in LIMNER_JWT_KEY is fetched, and is never a secret", async (t) => {
    documents.set("/from-the-environment", { only: read("tls.pem") });
    const url = (process.env.LIMNER_JWT_KEY = `${origin}/from-the-environment`);
    t.after(() => delete process.env.LIMNER_JWT_KEY);
    const server = await start(t, ["--jwt-audience", "ours"]);
    assert.equal(await match(server, tokenFor({ alg: "RS256" }, { aud: "ours" }, read("tls.key"))), "matched");
    assert.match(await match(server, tokenFor({ alg: "HS256" }, { aud: "ours" }, url)), /not signed/);
});
