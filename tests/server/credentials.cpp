#include "server/credentials.hpp"

#include <openssl/hmac.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include <algorithm>
#include <array>
#include <memory>

namespace limner::net {
namespace {

const unsigned char* unsignedBytes(const std::string& text) {
    return reinterpret_cast<const unsigned char*>(text.c_str());
}

struct Certified {
    /// With no issuer it signs itself.
    Certified(const std::string& name, const Certified* issuer, int extension, const char* value) {
        X509* made = certificate.get();
        X509_set_version(made, X509_VERSION_3);
        ASN1_INTEGER_set(X509_get_serialNumber(made), 1);
        X509_gmtime_adj(X509_getm_notBefore(made), -3600);
        X509_gmtime_adj(X509_getm_notAfter(made), 3600);
        X509_set_pubkey(made, key.get());
        X509_NAME_add_entry_by_txt(X509_get_subject_name(made), "CN", MBSTRING_ASC, unsignedBytes(name), -1, -1, 0);
        if (!issuer) issuer = this;
        X509_set_issuer_name(made, X509_get_subject_name(issuer->certificate.get()));
        X509_EXTENSION* added = X509V3_EXT_conf_nid(nullptr, nullptr, extension, value);
        X509_add_ext(made, added, -1);
        X509_EXTENSION_free(added);
        X509_sign(made, issuer->key.get(), EVP_sha256());
    }

    std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key{EVP_EC_gen("P-256"), EVP_PKEY_free};
    std::unique_ptr<X509, decltype(&X509_free)> certificate{X509_new(), X509_free};
};

std::string base64Url(const std::string& bytes) {
    std::string text(2 * bytes.size() + 4, 0);
    text.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()), unsignedBytes(bytes),
                                static_cast<int>(bytes.size())));
    std::erase(text, '=');
    std::replace(text.begin(), text.end(), '+', '-');
    std::replace(text.begin(), text.end(), '/', '_');
    return text;
}

} // namespace

Credentials::Credentials(const Scratch& scratch, const std::string& name)
    : root(scratch.path(name + "-root.pem")), chain(scratch.path(name + "-chain.pem")),
      key(scratch.path(name + "-key.pem")), encryptedKey(scratch.path(name + "-locked.pem")) {
    const Certified top("root", nullptr, NID_basic_constraints, "critical,CA:TRUE");
    const Certified middle("middle", &top, NID_basic_constraints, "critical,CA:TRUE");
    const Certified own("localhost", &middle, NID_subject_alt_name, "DNS:localhost");
    const auto file = [](const std::string& path, const char* mode = "w") {
        return std::unique_ptr<BIO, decltype(&BIO_free)>(BIO_new_file(path.c_str(), mode), BIO_free);
    };
    PEM_write_bio_X509(file(root).get(), top.certificate.get());
    PEM_write_bio_X509(file(chain).get(), own.certificate.get());
    PEM_write_bio_X509(file(chain, "a").get(), middle.certificate.get());
    PEM_write_bio_PrivateKey(file(key).get(), own.key.get(), nullptr, nullptr, 0, nullptr, nullptr);
    PEM_write_bio_PrivateKey(file(encryptedKey).get(), own.key.get(), EVP_aes_128_cbc(), unsignedBytes("sesame"), 6,
                             nullptr, nullptr);
}

std::string signedToken(const std::string& claims, const std::string& secret) {
    const std::string text = base64Url(R"({"alg":"HS256","typ":"JWT"})") + '.' + base64Url(claims);
    std::array<unsigned char, 32> code{};
    HMAC(EVP_sha256(), secret.data(), static_cast<int>(secret.size()), unsignedBytes(text), text.size(), code.data(),
         nullptr);
    return text + '.' + base64Url({code.begin(), code.end()});
}

} // namespace limner::net
