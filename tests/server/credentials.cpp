#include "server/credentials.hpp"

#include "server/signing_key.hpp"

#include <openssl/x509v3.h>

namespace limner::net {
namespace {

struct Certified {
    /// With no issuer it signs itself.
    Certified(const std::string& name, const Certified* issuer, int extension, const char* value) {
        X509* made = certificate.get();
        X509_set_version(made, X509_VERSION_3);
        ASN1_INTEGER_set(X509_get_serialNumber(made), 1);
        X509_gmtime_adj(X509_getm_notBefore(made), -3600);
        X509_gmtime_adj(X509_getm_notAfter(made), 3600);
        X509_set_pubkey(made, key.get());
        X509_NAME_add_entry_by_txt(X509_get_subject_name(made), "CN", MBSTRING_ASC, rawBytes(name), -1, -1, 0);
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

} // namespace

Credentials::Credentials(const Scratch& scratch, const std::string& name, const std::string& host)
    : root(scratch.path(name + "-root.pem")), chain(scratch.path(name + "-chain.pem")),
      key(scratch.path(name + "-key.pem")), encryptedKey(scratch.path(name + "-locked.pem")) {
    const Certified top("root", nullptr, NID_basic_constraints, "critical,CA:TRUE");
    const Certified middle("middle", &top, NID_basic_constraints, "critical,CA:TRUE");
    const Certified own(host, &middle, NID_subject_alt_name, ("DNS:" + host).c_str());
    const auto file = [](const std::string& path, const char* mode = "w") {
        return std::unique_ptr<BIO, decltype(&BIO_free)>(BIO_new_file(path.c_str(), mode), BIO_free);
    };
    PEM_write_bio_X509(file(root).get(), top.certificate.get());
    PEM_write_bio_X509(file(chain).get(), own.certificate.get());
    PEM_write_bio_X509(file(chain, "a").get(), middle.certificate.get());
    PEM_write_bio_PrivateKey(file(key).get(), own.key.get(), nullptr, nullptr, 0, nullptr, nullptr);
    PEM_write_bio_PrivateKey(file(encryptedKey).get(), own.key.get(), EVP_aes_128_cbc(), rawBytes("sesame"), 6, nullptr,
                             nullptr);
}

std::string signedToken(const std::string& claims, const std::string& secret) {
    return withHmac(unsignedToken("HS256", claims), secret);
}

} // namespace limner::net
