#include "auth/claims.hpp"

#include "auth/base64_url.hpp"
#include "plain_text.hpp"
#include "protocol.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <chrono>
#include <vector>

namespace limner::net {
namespace {

using Claims = nlohmann::json;

constexpr std::size_t longestSubject = 256;
/// Seconds by which the backend's clock may be ahead of this one.
constexpr double clockSkew = 30;

Claims objectIn(std::string_view part) {
    Claims object = Claims::parse(fromBase64Url(part).value_or(""), nullptr, false);
    if (!object.is_object()) refuseToken("is malformed");
    return object;
}

std::optional<double> numberClaim(const Claims& claims, const std::string& name) {
    const auto found = claims.find(name);
    if (found == claims.end() || found->is_null()) return std::nullopt;
    if (!found->is_number()) refuseToken("has a \"" + name + "\" that is not a number");
    return found->get<double>();
}

std::string textClaim(const Claims& claims, const std::string& name) {
    const auto found = claims.find(name);
    if (found == claims.end() || found->is_null()) return {};
    if (found->is_number_integer()) return found->dump(); // many backends give a user's id as a number
    if (!found->is_string()) refuseToken("has a \"" + name + "\" that is not a string");
    return found->get<std::string>();
}

/// RFC 7519, 4.1.3: `aud` is a string or an array of them.
std::vector<std::string> audiencesIn(const Claims& claims) {
    std::vector<std::string> names;
    const auto found = claims.find("aud");
    if (found == claims.end()) return names;
    for (const Claims& name : *found) { // a string iterates as itself, and a null as nothing
        if (found->is_object() || !name.is_string()) refuseToken(R"(has an "aud" that is not a string or strings)");
        names.push_back(name.get<std::string>());
    }
    return names;
}

void checkAudience(const Claims& claims, const std::string& own) {
    const std::vector<std::string> names = audiencesIn(claims);
    if (own.empty() ? names.empty() : std::find(names.begin(), names.end(), own) != names.end()) return;
    const std::string found = "a token names " + (names.empty() ? "no audience" : "the audience " + inQuotes(names[0]));
    if (own.empty())
        throw ClaimMismatch("the token names an audience (aud), and this server has no --jwt-audience",
                            found + "; if that is your own game's, give it to --jwt-audience");
    throw ClaimMismatch("the token's audience (aud) is not this server's --jwt-audience",
                        found + ", and --jwt-audience is " + inQuotes(own));
}

void checkIssuer(const Claims& claims, const std::string& required) {
    if (required.empty()) return;
    const std::string issuer = textClaim(claims, "iss");
    if (issuer != required)
        throw ClaimMismatch("the token's issuer (iss) is not this server's --jwt-issuer",
                            "a token names " + (issuer.empty() ? "no issuer" : "the issuer " + inQuotes(issuer)) +
                                ", and --jwt-issuer is " + inQuotes(required));
}

void checkTimes(const Claims& claims, bool checksIssueTime) {
    const double now = std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
    const auto isAhead = [&](const char* name) { return numberClaim(claims, name).value_or(now) > now + clockSkew; };
    const std::optional<double> expiry = numberClaim(claims, "exp");
    if (!expiry) refuseToken("has no expiry (exp)");
    if (now >= *expiry) refuseToken("has expired");
    if (isAhead("nbf")) refuseToken("is not valid yet");
    if (checksIssueTime && (isAhead("iat") || isAhead("auth_time")))
        refuseToken("was issued in the future (iat or auth_time)");
}

} // namespace

void refuseToken(const std::string& why) {
    throw Error("the token " + why);
}

std::string keyIdIn(std::string_view header) {
    return textClaim(objectIn(header), "kid");
}

void checkHeader(std::string_view header, const std::string& algorithm) {
    const Claims fields = objectIn(header);
    if (textClaim(fields, "alg") != algorithm || fields.contains("crit")) refuseToken("is not plain " + algorithm);
}

Identity identityIn(std::string_view payload, const ClaimRules& rules, bool checksIssueTime) {
    const Claims claims = objectIn(payload);
    checkTimes(claims, checksIssueTime);
    checkAudience(claims, rules.audience);
    checkIssuer(claims, rules.issuer);

    Identity identity{textClaim(claims, "sub"), plainText(textClaim(claims, "name"), limit::nameLength),
                      numberClaim(claims, "rating")};
    if (identity.id.empty()) refuseToken("has no subject (sub)");
    if (identity.id.size() > longestSubject) refuseToken("has a subject of over 256 bytes");
    return identity;
}

} // namespace limner::net
