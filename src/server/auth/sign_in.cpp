#include "auth/sign_in.hpp"

#include "auth/base64_url.hpp"
#include "auth/guest_identity.hpp"
#include "auth/key_store.hpp"
#include "http/query.hpp"
#include "protocol.hpp"

#include <algorithm>

namespace limner::net {

std::string bearerToken(std::string_view authorization, std::string_view query) {
    authorization = trimmed(authorization);
    if (equalsIgnoreCase(takeUntil(authorization, " "), "Bearer")) return std::string(trimmed(authorization));
    return queryValue(query, "token");
}

SignIn::SignIn(std::string_view key) {
    if (!key.empty()) keys_ = std::make_unique<KeyStore>(KeySource::ofText(std::string(key)), rules_, nullptr);
}

SignIn::SignIn(const ServerOptions& options, Log& log) : rules_{options.jwtAudience, options.jwtIssuer}, log_(&log) {
    if (std::optional<KeySource> source = KeySource::configuredBy(options))
        keys_ = std::make_unique<KeyStore>(std::move(*source), rules_, log_);
    else if (!rules_.audience.empty() || !rules_.issuer.empty())
        throw Error("--jwt-audience and --jwt-issuer need --jwt-key or LIMNER_JWT_KEY; without a key anybody may play");
}

SignIn::~SignIn() = default;

bool SignIn::needsToken() const {
    return keys_ != nullptr;
}

Identity SignIn::identify(std::string_view credential) const {
    if (!keys_) return guestWith(credential);
    if (credential.empty() || isGuestKey(credential)) throw Error("this server needs a token: sign in first");
    try {
        return verify(credential);
    } catch (const ClaimMismatch& mismatch) {
        if (log_) log_->write(Log::Level::Warning, "jwt_mismatch", {{"message", mismatch.advice}});
        throw;
    }
}

Identity SignIn::verify(std::string_view token) const {
    if (token.size() > limit::credential) refuseToken("is over 8,192 bytes");
    if (std::count(token.begin(), token.end(), '.') != 2) refuseToken("is malformed");
    const std::string_view signedPart = token.substr(0, token.rfind('.'));
    const std::string_view header = signedPart.substr(0, signedPart.find('.'));
    const std::optional<std::string> signature = fromBase64Url(token.substr(signedPart.size() + 1));
    if (!signature) refuseToken("is malformed");

    // The key's id is all that is read before the signature has been checked.
    const std::shared_ptr<const KeySet> set = keys_->keys();
    const std::string id = set->usesIds() ? keyIdIn(header) : std::string();
    const VerificationKey* key = set->find(id);
    if (!key && id.empty()) refuseToken("names no key (kid)");
    if (!key) {
        keys_->reloadSoon();
        refuseToken("names a key (kid) that this server lacks; if the key is new, try again shortly");
    }
    if (!key->verifies(signedPart, *signature))
        refuseToken("is not signed with this server's " + key->algorithm() + " key");
    checkHeader(header, key->algorithm());
    return identityIn(signedPart.substr(header.size() + 1), rules_, set->usesIds());
}

} // namespace limner::net
