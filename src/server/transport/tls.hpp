#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

struct ssl_ctx_st;
struct ssl_st;

namespace limner::net {

/// The server's end of one connection's TLS. It turns bytes into bytes and has no socket, so its owner decides when
/// the system is called, and can hand it to another thread.
class TlsSession {
public:
    enum class State : std::uint8_t { Open, Closed, Failed };

    explicit TlsSession(ssl_ctx_st& context);
    TlsSession(const TlsSession&) = delete;
    TlsSession& operator=(const TlsSession&) = delete;
    ~TlsSession();

    // Each of these three adds to `wire` what must go to the client.
    /// Takes all of what has come from the client, and adds what it holds to `plain`.
    void open(std::string_view sealed, std::string& plain, std::string& wire);
    void seal(std::string_view plain, std::string& wire);
    void close(std::string& wire);

    State state() const { return state_; }
    /// OpenSSL's message, after a failure.
    std::string_view failure() const { return failure_; }

private:
    struct Bio;

    void fail();

    ssl_st* ssl_;
    std::string_view input_; // these two, during a call
    std::string* output_ = nullptr;
    State state_ = State::Open;
    const char* failure_ = "";
};

/// A certificate's chain and its key, from PEM files. Any thread may use it.
class Certificate {
public:
    /// It and reload() throw an Error that names the file and the cause.
    Certificate(std::string chainFile, std::string keyFile);

    /// Reads the files again. Sessions that have begun keep what they have, and after a failure new ones do too.
    void reload();
    std::unique_ptr<TlsSession> newSession() const;

private:
    std::string chainFile_;
    std::string keyFile_;
    mutable std::mutex mutex_;
    std::shared_ptr<ssl_ctx_st> context_;
};

} // namespace limner::net
