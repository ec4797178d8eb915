#include "auth/sign_in.hpp"

#include "auth/key_source.hpp"
#include "escapes.hpp"
#include "http/url.hpp"
#include "plain_text.hpp"
#include "protocol.hpp"
#include "words.hpp"

#include <nlohmann/json.hpp>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/pem.h>
#include <openssl/rand.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <span>

namespace limner::net {
namespace {

using Claims = nlohmann::json;

// RFC 7518, 3.2 and 3.3.
constexpr std::size_t shortestSecret = 32;
constexpr int fewestRsaBits = 2048;
constexpr std::size_t longestSubject = 256;
constexpr std::size_t guestKeySize = 16;
/// Seconds by which the backend's clock may be ahead of this one.
constexpr double clockSkew = 30;

const unsigned char* bytesIn(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

std::string inHex(std::span<const unsigned char> bytes) {
    std::string text;
    for (const unsigned char byte : bytes) text += hexOf(byte);
    return text;
}

[[noreturn]] void refuseToken(const std::string& why) {
    throw Error("the token " + why);
}

/// Only in its one right spelling, so that no token has a twin.
std::string fromBase64Url(std::string_view part) {
    std::string text(part);
    if (text.find_first_of("+/=") != std::string::npos) refuseToken("is malformed");
    std::replace(text.begin(), text.end(), '-', '+');
    std::replace(text.begin(), text.end(), '_', '/');
    text.resize((text.size() + 3) / 4 * 4, '=');

    std::string bytes(text.size() + 1, 0);
    std::string again(text.size() + 1, 0);
    const auto to = [](std::string& buffer) { return reinterpret_cast<unsigned char*>(buffer.data()); };
    if (EVP_DecodeBlock(to(bytes), bytesIn(text), static_cast<int>(text.size())) < 0) refuseToken("is malformed");
    bytes.resize(part.size() * 3 / 4);
    again.resize(EVP_EncodeBlock(to(again), bytesIn(bytes), static_cast<int>(bytes.size())));
    if (again != text) refuseToken("is malformed");
    return bytes;
}

Claims objectIn(std::string_view part) {
    Claims object = Claims::parse(fromBase64Url(part), nullptr, false);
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
    if (found->is_number_integer()) return found->dump(); // many backends give a user's id so
    if (!found->is_string()) refuseToken("has a \"" + name + "\" that is not a string");
    return found->get<std::string>();
}

Identity identityIn(const Claims& claims) {
    const double now = std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
    const std::optional<double> expiry = numberClaim(claims, "exp");
    if (!expiry) refuseToken("has no expiry (exp)");
    if (now >= *expiry) refuseToken("has expired");
    if (numberClaim(claims, "nbf").value_or(now) > now + clockSkew) refuseToken("is not valid yet");

    Identity identity{textClaim(claims, "sub"), plainText(textClaim(claims, "name"), most::nameLength),
                      numberClaim(claims, "rating")};
    if (identity.id.empty()) refuseToken("has no subject (sub)");
    if (identity.id.size() > longestSubject) refuseToken("has a subject of over 256 bytes");
    return identity;
}

/// As DER, bare or twice wrapped base64, SSH's or .NET's forms, a JWK, or any of them in UTF-16.
bool looksLikeAPublicKey(std::string_view key) {
    std::string text(trimmed(key));
    std::erase(text, '\0');
    const auto starts = [&](const char* mark) { return text.starts_with(mark); };
    const auto holds = [&](const char* mark) { return text.find(mark) != std::string::npos; };
    constexpr std::array firsts{"0\x82", "MII", "MFk", "MCow", "ssh-", "ecdsa-"};
    constexpr std::array marks{"BEGIN ", "PUBLIC KEY", "LS0tLS1CRUdJTi", "AAAAB3NzaC1", "<RSAKeyValue", "\"kty\""};
    // A random secret that happens to start so is far shorter.
    return (text.size() > 56 && std::any_of(firsts.begin(), firsts.end(), starts)) ||
           std::any_of(marks.begin(), marks.end(), holds);
}

bool isGuestKey(std::string_view text) {
    return text.size() == 2 * guestKeySize && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

/// A guest is known by the digest of a secret that it holds, so no server need remember it.
Identity guestWith(std::string_view key) {
    Identity identity;
    if (!isGuestKey(key)) {
        std::array<unsigned char, guestKeySize> secret{};
        if (RAND_bytes(secret.data(), secret.size()) != 1) throw Error("the server has no random numbers");
        identity.guestKey = inHex(secret);
        key = identity.guestKey;
    }
    std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
    if (EVP_Digest(key.data(), key.size(), digest.data(), nullptr, EVP_sha256(), nullptr) != 1)
        throw Error("the server cannot make a digest");
    identity.id = "guest:" + inHex(std::span(digest).first(guestKeySize));
    return identity;
}

} // namespace

std::string bearerToken(std::string_view authorization, std::string_view query) {
    authorization = trimmed(authorization);
    if (sameWord(takeUntil(authorization, " "), "Bearer")) return std::string(trimmed(authorization));
    return queryValue(query, "token");
}

/// The key fixes the algorithm. A token's own header has no say in it.
struct SignIn::Key {
    std::string secret;
    std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> rsa{nullptr, EVP_PKEY_free};

    std::string algorithm() const { return rsa ? "RS256" : "HS256"; }

    void readPem(std::string_view pem) {
        if (pem.find("PRIVATE KEY-----") != std::string_view::npos)
            throw Error("the JWT key is a private one; expected its public half, from openssl pkey -pubout");
        const std::unique_ptr<BIO, decltype(&BIO_free)> file(BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())),
                                                             BIO_free);
        rsa.reset(PEM_read_bio_PUBKEY(file.get(), nullptr, [](char*, int, int, void*) { return -1; }, nullptr));
        ERR_clear_error();
        if (!rsa) throw Error("the JWT key looks like PEM, but holds no public key");
        if (EVP_PKEY_is_a(rsa.get(), "RSA") != 1 || EVP_PKEY_get_bits(rsa.get()) < fewestRsaBits)
            throw Error("the JWT key is not RSA of 2,048 bits or more");
    }

    bool hasSigned(std::string_view text, std::string_view signature) const {
        if (!rsa) {
            std::array<unsigned char, EVP_MAX_MD_SIZE> right{};
            unsigned size = 0;
            return HMAC(EVP_sha256(), secret.data(), static_cast<int>(secret.size()), bytesIn(text), text.size(),
                        right.data(), &size) &&
                   signature.size() == size && CRYPTO_memcmp(right.data(), signature.data(), size) == 0;
        }
        const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
        const bool sound =
            context && EVP_DigestVerifyInit(context.get(), nullptr, EVP_sha256(), nullptr, rsa.get()) == 1 &&
            EVP_DigestVerify(context.get(), bytesIn(signature), signature.size(), bytesIn(text), text.size()) == 1;
        ERR_clear_error(); // or this thread's next TLS call would find it
        return sound;
    }
};

SignIn::SignIn(std::string_view key) {
    if (key.empty()) return;
    key_ = std::make_unique<Key>();
    // A public key that was taken for a secret would let anybody sign.
    if (key.find("-----BEGIN") != std::string_view::npos) {
        key_->readPem(key);
    } else if (looksLikeAPublicKey(key)) {
        throw Error("the JWT key looks like a public key that is not in PEM; expected -----BEGIN PUBLIC KEY-----");
    } else if (key.front() == ' ' || key.back() == ' ') {
        throw Error("the JWT key starts or ends with a space, which may not be meant as part of it");
    } else if (key.size() < shortestSecret) {
        throw Error("the JWT key is " + std::to_string(key.size()) +
                    " bytes; HS256 needs 32, as openssl rand -hex 32 gives");
    } else {
        key_->secret = key;
    }
}

SignIn::SignIn(const ServerOptions& options, Log& /*log*/) : SignIn(signInKey(options)) {}

SignIn::~SignIn() = default;

bool SignIn::needsToken() const {
    return key_ != nullptr;
}

Identity SignIn::identify(std::string_view credential) const {
    if (!key_) return guestWith(credential);
    if (credential.empty() || isGuestKey(credential)) throw Error("this server needs a token: sign in first");
    if (credential.size() > most::credential) refuseToken("is over 8,192 bytes");
    if (std::count(credential.begin(), credential.end(), '.') != 2) refuseToken("is malformed");

    const std::string_view signedPart = credential.substr(0, credential.rfind('.'));
    const std::string_view header = signedPart.substr(0, signedPart.find('.'));
    // Nothing is parsed that the backend did not write.
    if (!key_->hasSigned(signedPart, fromBase64Url(credential.substr(signedPart.size() + 1))))
        refuseToken("is not signed with this server's " + key_->algorithm() + " key");
    if (const Claims said = objectIn(header); textClaim(said, "alg") != key_->algorithm() || said.contains("crit"))
        refuseToken("is not plain " + key_->algorithm());
    return identityIn(objectIn(signedPart.substr(header.size() + 1)));
}

} // namespace limner::net
