#include "settings.hpp"

#include "native/url.hpp"
#include "resources.hpp"
#include "strings.hpp"

#include <cstdlib>

namespace limner::net {
namespace {

/// Gives a server's address a WebSocket's scheme, and removes any slashes at its end. Nothing if it is malformed.
std::optional<std::string> publicUrlOf(std::string_view text) {
    std::optional<Url> url = Url::parse(text);
    if (!url || !url->hasUsableHost() || url->hasUserInfo || url->query || url->hasFragment) return std::nullopt;
    const bool secure = url->scheme == "wss" || url->scheme == "https";
    if (!secure && url->scheme != "ws" && url->scheme != "http") return std::nullopt;
    while (url->path.ends_with('/')) url->path.pop_back();
    return (secure ? "wss://" : "ws://") + url->authority + url->path;
}

} // namespace

void readSettings(ServerOptions& options, CommandLine& commandLine) {
    const auto text = [&](std::string& value, const std::string& name, const char* placeholder, std::string_view help) {
        const auto given = commandLine.text(name, placeholder, help);
        // Probably a shell variable that is not set. Going on without the option could be less safe than was meant.
        if (given && given->empty()) commandLine.fail(name + " is empty; expected " + placeholder);
        value = given.value_or(value);
    };
    const auto number = [&](int& value, const std::string& name, int most, std::string_view help) {
        value = commandLine.integer(name, 0, most, help).value_or(value);
        if (value < 0 || value > most)
            commandLine.fail(name + " is " + std::to_string(value) + "; expected 0 to " + std::to_string(most));
    };
    const auto usually = [](int value) { return " (" + std::to_string(value) + ")"; };
    if (const char* redis = std::getenv("LIMNER_REDIS_URL")) options.redis = trimmed(redis);
    if (const char* database = std::getenv("LIMNER_DATABASE_URL")) options.database = trimmed(database);

    text(options.host, "--host", "ADDRESS", "listen there; 0.0.0.0 lets other machines in (" + options.host + ")");
    number(options.port, "--port", 65535, "0 is any that is free" + usually(options.port));
    options.serve = commandLine.text("--serve", "DIR", "serve this folder's files over HTTP").value_or(options.serve);
    text(options.rooms, "--rooms", "DIR", "host the JavaScript and TypeScript rooms in this folder");
    options.roomMemory = commandLine
                             .integer("--room-memory", 128, 100'000,
                                      "megabytes for each process that runs those" + usually(options.roomMemory))
                             .value_or(options.roomMemory);
    text(options.database, "--database", "FILE|URL",
         "keep lasting data in this SQLite file or PostgreSQL; or set LIMNER_DATABASE_URL");
    text(options.recordings, "--recordings", "DIR", "write recorded matches there");
    text(options.replay, "--replay", "FILE", "play this recorded match to spectators of the room \"replay\"");
    number(options.lag, "--lag", 2000, "add a round trip of N milliseconds, give or take a fifth");
    number(options.threads, "--threads", 1024,
           "run rooms on N threads; 0 is one for each core" + usually(options.threads));
    text(options.cert, "--cert", "FILE", "speak TLS, with this chain of certificates; SIGHUP reads it again");
    text(options.key, "--key", "FILE", "the certificate's private key");
    text(options.jwtKey, "--jwt-key", "FILE|URL", "require a JWT that these keys verify; or set LIMNER_JWT_KEY");
    text(options.jwtAudience, "--jwt-audience", "NAME", "require a JWT to name this audience (aud)");
    text(options.jwtIssuer, "--jwt-issuer", "NAME", "require a JWT to name this issuer (iss)");
    text(options.redis, "--redis", "URL", "share rooms with other servers; or set LIMNER_REDIS_URL");
    text(options.publicUrl, "--public-url", "URL", "where clients reach this server, such as wss://play.example.com");
    text(options.proxy, "--proxy", "ADDRESSES", "trust X-Forwarded-For from these, such as 10.0.0.7,10.1.0.0/16");
    if (const auto most = commandLine.integer("--per-address", 0, 1'000'000,
                                              "connections from each; 0 is any number (400, and loopback any)"))
        options.perAddress = most;
    text(options.origins, "--origins", "SITES", "let only these sites' pages play, such as https://example.com");
    options.memory = commandLine
                         .integer("--memory", 16, 1'000'000,
                                  "megabytes for clients' queues and shared state" + usually(options.memory))
                         .value_or(options.memory);
    if (const auto given = commandLine.text("--json-protocol", "on|off",
                                            std::string("speak Limn's JSON protocol at / (") +
                                                (options.jsonProtocol ? "on)" : "off)"))) {
        if (*given != "on" && *given != "off")
            commandLine.fail("--json-protocol is " + inQuotes(*given) + "; expected on or off");
        options.jsonProtocol = *given == "on";
    }
    number(options.drain, "--drain", 86400, "seconds for matches to end after SIGTERM" + usually(options.drain));

    if (options.threads == 0) options.threads = os::usableCores();
    if (options.memory < 16) commandLine.fail("--memory is below 16");
    if (options.perAddress.value_or(0) < 0) commandLine.fail("--per-address is below 0");
    if (options.cert.empty() != options.key.empty()) commandLine.fail("TLS needs both --cert and --key");
    if (const auto url = publicUrlOf(options.publicUrl))
        options.publicUrl = *url;
    else if (!options.publicUrl.empty())
        commandLine.fail("--public-url is malformed; expected one such as wss://play.example.com, with no query");
}

Limits limitsOf(const ServerOptions& options) {
    Limits limits{.memory = static_cast<std::size_t>(options.memory) << 20,
                  .limitsLoopback = options.perAddress.has_value(),
                  .drain = static_cast<double>(options.drain)};
    if (options.perAddress) limits.perAddress = *options.perAddress;
    return limits;
}

} // namespace limner::net
