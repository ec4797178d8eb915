#pragma once

#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/hmac.h>
#include <openssl/pem.h>
#include <openssl/rsa.h>

#include <algorithm>
#include <ctime>
#include <memory>
#include <string>

// What a backend does: it makes keys, and signs tokens.
namespace limner::net {

inline unsigned char* rawBytes(const std::string& text) {
    return reinterpret_cast<unsigned char*>(const_cast<char*>(text.data()));
}

inline std::string base64Url(const std::string& bytes) {
    std::string text(bytes.size() * 2 + 4, 0);
    text.resize(EVP_EncodeBlock(rawBytes(text), rawBytes(bytes), static_cast<int>(bytes.size())));
    std::erase(text, '=');
    std::replace(text.begin(), text.end(), '+', '-');
    std::replace(text.begin(), text.end(), '/', '_');
    return text;
}

inline std::string unsignedToken(const std::string& algorithm, const std::string& claims, const std::string& id = {}) {
    const std::string kid = id.empty() ? "" : R"(,"kid":")" + id + '"';
    return base64Url(R"({"typ":"JWT","alg":")" + algorithm + '"' + kid + '}') + '.' + base64Url(claims);
}

inline std::string withHmac(const std::string& text, const std::string& key) {
    const std::string mac(32, 0);
    HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()), rawBytes(text), text.size(), rawBytes(mac), nullptr);
    return text + '.' + base64Url(mac);
}

/// Claims that expire in that many seconds.
inline std::string claimsFor(int seconds, const std::string& more = R"("sub":"u1")") {
    return R"({"exp":)" + std::to_string(std::time(nullptr) + seconds) + "," + more + "}";
}

class SigningKey {
public:
    static SigningKey rsa(unsigned bits = 2048) { return {EVP_RSA_gen(bits), "RS256"}; }
    static SigningKey ecdsa(const char* curve = "P-256") { return {EVP_EC_gen(curve), "ES256"}; }

    std::string pem() const {
        return written([&](BIO* out) { PEM_write_bio_PUBKEY(out, key_.get()); });
    }
    std::string privatePem() const {
        return written(
            [&](BIO* out) { PEM_write_bio_PrivateKey(out, key_.get(), nullptr, nullptr, 0, nullptr, nullptr); });
    }
    std::string certificate() const {
        const std::unique_ptr<X509, decltype(&X509_free)> made(X509_new(), X509_free);
        X509_gmtime_adj(X509_getm_notBefore(made.get()), 0);
        X509_gmtime_adj(X509_getm_notAfter(made.get()), 3600);
        X509_set_pubkey(made.get(), key_.get());
        X509_sign(made.get(), key_.get(), EVP_sha256());
        return written([&](BIO* out) { PEM_write_bio_X509(out, made.get()); });
    }
    /// `more` is further members, each with a comma before it.
    std::string jwk(const std::string& id, const std::string& more = {}) const {
        const std::string numbers = algorithm_ == "RS256"
                                        ? R"("kty":"RSA","e":"AQAB","n":")" + number(OSSL_PKEY_PARAM_RSA_N, 256)
                                        : R"("kty":"EC","crv":"P-256","x":")" + number(OSSL_PKEY_PARAM_EC_PUB_X, 32) +
                                              R"(","y":")" + number(OSSL_PKEY_PARAM_EC_PUB_Y, 32);
        return '{' + numbers + R"(","kid":")" + id + '"' + more + '}';
    }

    std::string token(const std::string& claims, const std::string& id = {}) const {
        return sign(unsignedToken(algorithm_, claims, id));
    }
    std::string sign(const std::string& text) const {
        const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
        std::string signature(256, 0);
        std::size_t size = signature.size();
        EVP_DigestSignInit(context.get(), nullptr, EVP_sha256(), nullptr, key_.get());
        EVP_DigestSign(context.get(), rawBytes(signature), &size, rawBytes(text), text.size());
        if (algorithm_ == "ES256") {
            const unsigned char* der = rawBytes(signature);
            ECDSA_SIG* pair = d2i_ECDSA_SIG(nullptr, &der, static_cast<long>(size));
            signature = padded(ECDSA_SIG_get0_r(pair), 32) + padded(ECDSA_SIG_get0_s(pair), 32);
            ECDSA_SIG_free(pair);
        }
        return text + '.' + base64Url(signature);
    }

private:
    SigningKey(EVP_PKEY* key, const char* algorithm) : key_(key, EVP_PKEY_free), algorithm_(algorithm) {}

    template <class Write>
    static std::string written(Write write) {
        const std::unique_ptr<BIO, decltype(&BIO_free)> out(BIO_new(BIO_s_mem()), BIO_free);
        write(out.get());
        std::string text(4096, 0);
        text.resize(BIO_read(out.get(), text.data(), 4096));
        return text;
    }
    static std::string padded(const BIGNUM* value, int size) {
        std::string bytes(size, 0);
        BN_bn2binpad(value, rawBytes(bytes), size);
        return bytes;
    }
    std::string number(const char* name, int size) const {
        BIGNUM* value = nullptr;
        EVP_PKEY_get_bn_param(key_.get(), name, &value);
        const std::string bytes = padded(value, size);
        BN_free(value);
        return base64Url(bytes);
    }

    std::shared_ptr<EVP_PKEY> key_;
    std::string algorithm_;
};

} // namespace limner::net
