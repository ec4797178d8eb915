#include "auth/verification_key.hpp"

#include "auth/base64_url.hpp"
#include "strings.hpp"

#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/hmac.h>
#include <openssl/param_build.h>
#include <openssl/pem.h>

#include <array>

namespace limner::net {
namespace {

// RFC 7518, 3.2 to 3.4.
constexpr std::size_t shortestSecret = 32;
constexpr int fewestRsaBits = 2048;
constexpr std::size_t p256NumberSize = 32;

template <class T>
std::unique_ptr<T, void (*)(T*)> owned(T* object, void (*release)(T*)) {
    return {object, release};
}

BIGNUM* newBigNumber(std::string_view bytes) {
    return BN_bin2bn(bytesIn(bytes), static_cast<int>(bytes.size()), nullptr);
}

EVP_PKEY* newPublicKey(const char* type, OSSL_PARAM_BLD* builder) {
    const auto parameters = owned(OSSL_PARAM_BLD_to_param(builder), OSSL_PARAM_free);
    const auto context = owned(EVP_PKEY_CTX_new_from_name(nullptr, type, nullptr), EVP_PKEY_CTX_free);
    EVP_PKEY* key = nullptr;
    if (EVP_PKEY_fromdata_init(context.get()) == 1)
        EVP_PKEY_fromdata(context.get(), &key, EVP_PKEY_PUBLIC_KEY, parameters.get());
    return key;
}

bool isP256(const EVP_PKEY* key) {
    std::array<char, 32> curve{};
    return EVP_PKEY_is_a(key, "EC") == 1 && EVP_PKEY_get_group_name(key, curve.data(), curve.size(), nullptr) == 1 &&
           std::string_view(curve.data()) == SN_X9_62_prime256v1;
}

/// A token has ECDSA's two numbers side by side, and OpenSSL wants them in DER. Empty if the size is wrong.
std::string ecdsaInDer(std::string_view signature) {
    const auto pair = owned(ECDSA_SIG_new(), ECDSA_SIG_free);
    if (!pair || signature.size() != 2 * p256NumberSize) return {};
    if (ECDSA_SIG_set0(pair.get(), newBigNumber(signature.substr(0, p256NumberSize)),
                       newBigNumber(signature.substr(p256NumberSize))) != 1)
        return {};
    std::string der(i2d_ECDSA_SIG(pair.get(), nullptr), 0);
    auto* end = reinterpret_cast<unsigned char*>(der.data());
    i2d_ECDSA_SIG(pair.get(), &end);
    return der;
}

} // namespace

VerificationKey::VerificationKey(EVP_PKEY* publicKey) : publicKey_(publicKey, EVP_PKEY_free) {
    const bool isRsa = publicKey && EVP_PKEY_is_a(publicKey, "RSA") == 1;
    const bool isStrong = isRsa ? EVP_PKEY_get_bits(publicKey) >= fewestRsaBits : publicKey && isP256(publicKey);
    const bool isValid =
        isStrong && EVP_PKEY_public_check(owned(EVP_PKEY_CTX_new(publicKey, nullptr), EVP_PKEY_CTX_free).get()) == 1;
    ERR_clear_error();
    if (publicKey && !isStrong) throw Error("the JWT key is neither RSA of 2,048 bits or more, nor ECDSA on P-256");
    if (!isValid) throw Error("the JWT key's numbers are not those of a public key");
    algorithm_ = isRsa ? "RS256" : "ES256";
}

VerificationKey VerificationKey::fromSecret(std::string secret) {
    if (secret.size() < shortestSecret)
        throw Error("the JWT key is " + std::to_string(secret.size()) +
                    " bytes; HS256 needs 32, as openssl rand -hex 32 gives");
    VerificationKey key;
    key.secret_ = std::move(secret);
    return key;
}

VerificationKey VerificationKey::fromPem(std::string_view pem) {
    if (pem.find("PRIVATE KEY-----") != std::string_view::npos)
        throw Error("the JWT key is a private one; expected its public half, from openssl pkey -pubout");
    const auto open = [&] { return owned(BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free_all); };
    const auto noPassphrase = [](char*, int, int, void*) { return -1; };
    EVP_PKEY* key = PEM_read_bio_PUBKEY(open().get(), nullptr, noPassphrase, nullptr);
    if (!key)
        if (const auto certificate = owned(PEM_read_bio_X509(open().get(), nullptr, noPassphrase, nullptr), X509_free))
            key = X509_get_pubkey(certificate.get());
    ERR_clear_error();
    if (!key) throw Error("the JWT key looks like PEM, but holds no public key or certificate");
    return VerificationKey(key);
}

VerificationKey VerificationKey::fromRsa(std::string_view modulus, std::string_view exponent) {
    const auto n = owned(newBigNumber(modulus), BN_free);
    const auto e = owned(newBigNumber(exponent), BN_free);
    const auto builder = owned(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);
    OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_RSA_N, n.get());
    OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_RSA_E, e.get());
    return VerificationKey(newPublicKey("RSA", builder.get()));
}

VerificationKey VerificationKey::fromP256(std::string_view x, std::string_view y) {
    std::string point(1, POINT_CONVERSION_UNCOMPRESSED);
    point.append(x).append(y);
    const auto builder = owned(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);
    OSSL_PARAM_BLD_push_utf8_string(builder.get(), OSSL_PKEY_PARAM_GROUP_NAME, SN_X9_62_prime256v1, 0);
    OSSL_PARAM_BLD_push_octet_string(builder.get(), OSSL_PKEY_PARAM_PUB_KEY, point.data(), point.size());
    return VerificationKey(newPublicKey("EC", builder.get()));
}

bool VerificationKey::verifies(std::string_view text, std::string_view signature) const {
    if (isSecret()) {
        std::array<unsigned char, EVP_MAX_MD_SIZE> right{};
        unsigned size = 0;
        return HMAC(EVP_sha256(), secret_.data(), static_cast<int>(secret_.size()), bytesIn(text), text.size(),
                    right.data(), &size) &&
               signature.size() == size && CRYPTO_memcmp(right.data(), signature.data(), size) == 0;
    }
    const std::string encoded = algorithm_ == "ES256" ? ecdsaInDer(signature) : std::string(signature);
    const auto context = owned(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    const bool isValid =
        context && EVP_DigestVerifyInit(context.get(), nullptr, EVP_sha256(), nullptr, publicKey_.get()) == 1 &&
        EVP_DigestVerify(context.get(), bytesIn(encoded), encoded.size(), bytesIn(text), text.size()) == 1;
    ERR_clear_error(); // or this thread's next TLS call would find it
    return isValid;
}

} // namespace limner::net
