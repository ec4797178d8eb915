#pragma once

#include <memory>
#include <string>
#include <string_view>

struct evp_pkey_st; // NOLINT(readability-identifier-naming): the library's name

namespace limner::net {

/// A key that checks signatures of one algorithm. The key fixes the algorithm; a token's header has no say in it.
/// Each way to make one throws an Error that gives the cause, and no part of the key. Any thread may use it.
class VerificationKey {
public:
    /// For HS256.
    static VerificationKey fromSecret(std::string secret);
    /// A public key, or the first certificate: RSA for RS256, or P-256 for ES256.
    static VerificationKey fromPem(std::string_view pem);
    /// These take big-endian numbers.
    static VerificationKey fromRsa(std::string_view modulus, std::string_view exponent);
    static VerificationKey fromP256(std::string_view x, std::string_view y);

    const std::string& algorithm() const { return algorithm_; }
    bool isSecret() const { return !publicKey_; }
    bool verifies(std::string_view text, std::string_view signature) const;

private:
    VerificationKey() = default;
    /// Takes ownership of the key.
    explicit VerificationKey(evp_pkey_st* publicKey);

    std::string algorithm_ = "HS256";
    std::string secret_;
    std::shared_ptr<evp_pkey_st> publicKey_;
};

} // namespace limner::net
