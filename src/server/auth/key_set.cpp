#include "auth/key_set.hpp"

#include "auth/base64_url.hpp"
#include "strings.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

namespace limner::net {
namespace {

std::string jwkText(const nlohmann::json& jwk, const char* name) {
    const auto found = jwk.find(name);
    return found != jwk.end() && found->is_string() ? found->get<std::string>() : std::string();
}

std::string jwkBytes(const nlohmann::json& jwk, const char* name) {
    std::string encoded = jwkText(jwk, name);
    encoded.erase(encoded.find_last_not_of('=') + 1); // some providers pad it
    const std::string bytes = fromBase64Url(encoded).value_or("");
    if (bytes.empty()) throw Error("a JWK has no " + inQuotes(name) + " in base64url");
    return bytes;
}

VerificationKey keyMaterialOf(const nlohmann::json& jwk) {
    const std::string type = jwkText(jwk, "kty");
    if (type == "RSA") return VerificationKey::fromRsa(jwkBytes(jwk, "n"), jwkBytes(jwk, "e"));
    if (type == "oct") return VerificationKey::fromSecret(jwkBytes(jwk, "k"));
    if (type == "EC" && jwkText(jwk, "crv") == "P-256")
        return VerificationKey::fromP256(jwkBytes(jwk, "x"), jwkBytes(jwk, "y"));
    throw Error("a JWK is not for RS256, ES256 or HS256");
}

VerificationKey keyOfJwk(const nlohmann::json& jwk) {
    const auto operations = jwk.find("key_ops");
    if ((jwk.contains("use") && jwkText(jwk, "use") != "sig") ||
        (operations != jwk.end() && std::find(operations->begin(), operations->end(), "verify") == operations->end()))
        throw Error("a JWK is not for verifying signatures");
    VerificationKey key = keyMaterialOf(jwk);
    if (jwk.contains("alg") && jwkText(jwk, "alg") != key.algorithm())
        throw Error("a JWK is for " + inQuotes(jwkText(jwk, "alg")) + ", and not " + key.algorithm());
    return key;
}

void addJwk(KeySet& set, const nlohmann::json& jwk) {
    if (jwk.contains("d")) throw Error(R"(the JWT key is a private one; expected its public half, which has no "d")");
    try {
        set.keys.emplace(jwkText(jwk, "kid"), keyOfJwk(jwk));
    } catch (const Error& error) {
        set.skipped = error.what(); // RFC 7517, 5: a key that cannot be used does not spoil the set
    }
}

KeySet parseJsonKeys(std::string_view text) {
    const auto json = nlohmann::json::parse(text, nullptr, false);
    if (!json.is_object()) throw Error("the JWT key starts as JSON does, but is not valid JSON");
    const auto isCertificate = [](const nlohmann::json& value) {
        return value.is_string() && value.get<std::string>().starts_with("-----BEGIN");
    };

    KeySet set{.format = KeySet::Format::Jwks};
    if (const auto list = json.find("keys"); list != json.end() && list->is_array()) {
        for (const nlohmann::json& jwk : *list) addJwk(set, jwk);
    } else if (json.contains("kty")) {
        addJwk(set, json);
    } else if (std::all_of(json.begin(), json.end(), isCertificate)) {
        set.format = KeySet::Format::Certificates;
        for (const auto& entry : json.items())
            set.keys.emplace(entry.key(), VerificationKey::fromPem(entry.value().get<std::string>()));
    } else {
        throw Error(R"(the JWT key is JSON, but neither a JWKS, which has "keys", nor certificates by key id)");
    }
    return set;
}

/// A random secret may start with a brace, but hardly with a quote after that.
bool looksLikeJson(std::string_view text) {
    text = trimmed(text);
    return text.starts_with('{') && trimmed(text.substr(1)).starts_with('"');
}

/// As DER, bare or twice wrapped base64, SSH's or .NET's forms, a JWK, or any of them in UTF-16.
bool looksLikeAPublicKey(std::string_view key) {
    std::string text(trimmed(key));
    std::erase(text, '\0');
    const auto starts = [&](const char* mark) { return text.starts_with(mark); };
    const auto holds = [&](const char* mark) { return text.find(mark) != std::string::npos; };
    constexpr std::array firsts{"0\x82", "0Y0\x13", "MII", "MFk", "MCow", "ssh-", "ecdsa-"};
    constexpr std::array marks{"BEGIN ", "PUBLIC KEY", "LS0tLS1CRUdJTi", "AAAAB3NzaC1", "<RSAKeyValue", "\"kty\""};
    // A random secret that happens to have such a prefix is far shorter.
    return (text.size() > 56 && std::any_of(firsts.begin(), firsts.end(), starts)) ||
           std::any_of(marks.begin(), marks.end(), holds);
}

/// Text that anybody can know must not be used as a secret, or anybody could sign tokens.
void refuseWhatIsNoSecret(std::string_view text) {
    const auto starts = [&](std::string_view mark) {
        return equalsIgnoreCase(trimmed(text).substr(0, mark.size()), mark);
    };
    if (looksLikeAPublicKey(text))
        throw Error("the JWT key looks like a public key that is not in PEM; expected -----BEGIN PUBLIC KEY-----");
    if (starts("https://") || starts("http://")) throw Error("the JWT key is a URL; give that to --jwt-key itself");
    if (starts("<!doctype") || starts("<html") || starts("<?xml")) throw Error("the JWT key is a web page");
    if (text.starts_with(' ') || text.ends_with(' '))
        throw Error("the JWT key starts or ends with a space, which may not be meant as part of it");
}

} // namespace

KeySet KeySet::parse(std::string_view text) {
    if (looksLikeJson(text)) return parseJsonKeys(text);
    if (text.find("-----BEGIN") != std::string_view::npos) return {Format::Pem, {{"", VerificationKey::fromPem(text)}}};
    refuseWhatIsNoSecret(text);
    return {Format::Secret, {{"", VerificationKey::fromSecret(std::string(text))}}};
}

const VerificationKey* KeySet::find(const std::string& id) const {
    if (keys.size() == 1 && (id.empty() || keys.contains(""))) return &keys.begin()->second;
    const auto found = keys.find(id);
    return found == keys.end() ? nullptr : &found->second;
}

} // namespace limner::net
