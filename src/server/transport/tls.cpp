#include "transport/tls.hpp"

#include "native/disk.hpp"
#include "strings.hpp"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>

#include <array>
#include <cstdio>

namespace limner::net {
namespace {

/// The first of this thread's errors, which is the cause of the rest. It clears them.
const char* takeSslError() {
    const char* reason = ERR_reason_error_string(ERR_get_error());
    ERR_clear_error();
    return reason ? reason : "an unknown error";
}

using PemFile = std::unique_ptr<BIO, decltype(&BIO_free)>;

PemFile openPem(const std::string& path, const std::string& cannot) {
    std::FILE* file = std::fopen(path.c_str(), "re");
    if (!file) throw Error(cannot + lastSystemError());
    return {BIO_new_fp(file, BIO_CLOSE), BIO_free};
}

void useChain(SSL_CTX* context, const std::string& path) {
    const std::string cannot = "cannot use the certificate " + inQuotes(path) + ": ";
    openPem(path, cannot);
    if (SSL_CTX_use_certificate_chain_file(context, path.c_str()) == 1) return;
    throw Error(cannot + takeSslError() + "; expected PEM, with the server's own certificate first");
}

void useKey(SSL_CTX* context, const std::string& path) {
    // A key that was given in place of its file's name must not be repeated.
    const std::string cannot = "cannot use the key" + (path.starts_with("-----") ? "" : ' ' + inQuotes(path)) + ": ";
    bool encrypted = false;
    const auto askForPassphrase = [](char* /*buffer*/, int /*size*/, int /*writing*/, void* asked) {
        *static_cast<bool*>(asked) = true;
        return -1;
    };
    const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(
        PEM_read_bio_PrivateKey(openPem(path, cannot).get(), nullptr, askForPassphrase, &encrypted), EVP_PKEY_free);
    const bool matches = key && X509_check_private_key(SSL_CTX_get0_certificate(context), key.get()) == 1;
    ERR_clear_error();
    if (encrypted) throw Error(cannot + "it is encrypted; `openssl pkey -in FILE` gives it without its passphrase");
    if (!key) throw Error(cannot + "it holds no private key in PEM");
    if (!matches) throw Error(cannot + "it does not match the certificate");
    if (SSL_CTX_use_PrivateKey(context, key.get()) != 1) throw Error(cannot + takeSslError());
}

} // namespace

/// What OpenSSL has in place of a socket. Unlike its own memory BIO, this keeps no buffer.
struct TlsSession::Bio {
    static TlsSession& session(BIO* bio) { return *static_cast<TlsSession*>(BIO_get_data(bio)); }

    static int read(BIO* bio, char* bytes, std::size_t room, std::size_t* size) {
        std::string_view& input = session(bio).input_;
        *size = input.copy(bytes, room);
        input.remove_prefix(*size);
        BIO_clear_retry_flags(bio);
        if (*size == 0) BIO_set_retry_read(bio);
        return *size > 0 ? 1 : 0;
    }
    static int write(BIO* bio, const char* bytes, std::size_t size, std::size_t* written) {
        session(bio).output_->append(bytes, *written = size);
        return 1;
    }
    static long control(BIO* /*bio*/, int command, long /*number*/, void* /*pointer*/) {
        return command == BIO_CTRL_FLUSH ? 1 : 0;
    }

    static const BIO_METHOD* method() {
        static const BIO_METHOD* const only = [] {
            BIO_METHOD* made = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "strings");
            BIO_meth_set_read_ex(made, read);
            BIO_meth_set_write_ex(made, write);
            BIO_meth_set_ctrl(made, control);
            return made;
        }();
        return only;
    }
};

TlsSession::TlsSession(SSL_CTX& context) : ssl_(SSL_new(&context)) {
    BIO* bio = ssl_ ? BIO_new(Bio::method()) : nullptr;
    if (!bio) {
        fail();
        return;
    }
    BIO_set_data(bio, this);
    SSL_set_bio(ssl_, bio, bio);
    SSL_set_accept_state(ssl_);
}

TlsSession::~TlsSession() {
    SSL_free(ssl_);
}

void TlsSession::open(std::string_view sealed, std::string& plain, std::string& wire) {
    input_ = sealed;
    output_ = &wire;
    ERR_clear_error(); // or SSL_get_error() would blame this session for an older error
    while (state_ == State::Open && (!input_.empty() || SSL_pending(ssl_) > 0)) {
        std::array<char, SSL3_RT_MAX_PLAIN_LENGTH> record;
        const int size = SSL_read(ssl_, record.data(), record.size());
        const int error = size > 0 ? SSL_ERROR_NONE : SSL_get_error(ssl_, size);
        if (error == SSL_ERROR_NONE)
            plain.append(record.data(), size);
        else if (error == SSL_ERROR_ZERO_RETURN)
            state_ = State::Closed;
        else if (error != SSL_ERROR_WANT_READ)
            fail();
    }
    input_ = {};
}

void TlsSession::seal(std::string_view plain, std::string& wire) {
    output_ = &wire;
    std::size_t written = 0;
    if (state_ != State::Failed && SSL_write_ex(ssl_, plain.data(), plain.size(), &written) != 1) fail();
}

void TlsSession::close(std::string& wire) {
    output_ = &wire;
    if (state_ != State::Failed && SSL_is_init_finished(ssl_) && SSL_shutdown(ssl_) < 0) fail();
}

void TlsSession::fail() {
    state_ = State::Failed;
    failure_ = takeSslError();
}

Certificate::Certificate(std::string chainFile, std::string keyFile)
    : chainFile_(std::move(chainFile)), keyFile_(std::move(keyFile)) {
    reload();
}

void Certificate::reload() {
    std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
    if (!context) throw Error(std::string("cannot start TLS: ") + takeSslError());
    // The system's own floor may be higher.
    if (SSL_CTX_get_min_proto_version(context.get()) < TLS1_2_VERSION)
        SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION);
    // For TLS 1.2: only ciphers as strong as those of 1.3.
    SSL_CTX_set_cipher_list(context.get(), "ECDHE+AESGCM:ECDHE+CHACHA20");
    SSL_CTX_set_options(context.get(), SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_COMPRESSION);
    SSL_CTX_set_mode(context.get(), SSL_MODE_RELEASE_BUFFERS);         // or each connection would keep 33 kB of them
    SSL_CTX_set_session_cache_mode(context.get(), SSL_SESS_CACHE_OFF); // clients resume by tickets
    useChain(context.get(), chainFile_);
    useKey(context.get(), keyFile_);

    const std::scoped_lock lock(mutex_);
    context_ = std::move(context);
}

std::unique_ptr<TlsSession> Certificate::newSession() const {
    const std::scoped_lock lock(mutex_);
    return std::make_unique<TlsSession>(*context_);
}

} // namespace limner::net
