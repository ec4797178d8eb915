#include "outbound/http_get.hpp"

#include "address/ip_address.hpp"
#include "native/url.hpp"

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

namespace limner::net {
namespace {

namespace http = boost::beast::http;
using ResponseParser = http::response_parser<http::string_body>;

bool startsWithWord(std::string_view text, std::string_view word) {
    return equalsIgnoreCase(text.substr(0, word.size()), word);
}

/// RFC 9111, 4.2: the max-age, less the time that the answer has already spent in caches.
std::optional<double> freshnessOf(const http::fields& fields) {
    for (auto [field, end] = fields.equal_range(http::field::cache_control); field != end; ++field) {
        for (std::string_view rest = field->value(); !rest.empty();) {
            std::string_view directive = trimmed(takeUntil(rest, ","));
            if (!equalsIgnoreCase(takeUntil(directive, "="), "max-age")) continue;
            return parseNumber(directive).value_or(0) - parseNumber(fields[http::field::age]).value_or(0);
        }
    }
    return std::nullopt;
}

/// Takes from `input` what the parser can use so far.
boost::system::error_code feed(ResponseParser& parser, std::string& input) {
    boost::system::error_code error;
    while (!input.empty() && !error && !parser.is_done()) {
        input.erase(0, parser.put(boost::asio::buffer(input), error));
        if (parser.is_header_done() && parser.get().result() != http::status::ok)
            throw Error("it answers with the HTTP status " + std::to_string(parser.get().result_int()) +
                        (parser.get().count(http::field::location) > 0 ? ", and redirects are not followed" : ""));
    }
    return error == http::error::need_more ? boost::system::error_code() : error;
}

} // namespace

bool HttpUrl::hasHttpScheme(std::string_view text) {
    return startsWithWord(text, "https://") || startsWithWord(text, "http://");
}

HttpUrl HttpUrl::parse(std::string_view text) {
    const std::optional<Url> parsed = hasHttpScheme(text) ? Url::parse(text) : std::nullopt;
    if (!parsed) throw Error("the URL is malformed; a space or an accent in it must be written with %");
    if (parsed->hasUserInfo) throw Error("the URL has a user or password, which is not sent");
    if (parsed->port == 0) throw Error("the URL has a bad port");
    if (!parsed->hasUsableHost()) throw Error("the URL has no valid host");
    const bool secure = parsed->scheme == "https";
    HttpUrl url{{parsed->host, parsed->port.value_or(secure ? 443 : 80)}, parsed->authority, parsed->target()};

    const std::optional<IpAddress> address = IpAddress::parse(url.destination.host);
    if (secure)
        url.destination.requireTls();
    else if (address ? !address->isLoopback() : !equalsIgnoreCase(url.destination.host, "localhost"))
        throw Error("the URL must start with https://; http:// is only for loopback");
    return url;
}

HttpDocument httpGet(const HttpUrl& url, std::size_t longestBody, OutboundStream::Clock::duration timeout,
                     const std::stop_token& stop) {
    OutboundStream stream(url.destination, timeout, stop);
    stream.write("GET " + url.target + " HTTP/1.1\r\nHost: " + url.authority +
                 "\r\nUser-Agent: limner-server\r\nAccept: */*\r\nAccept-Encoding: identity\r\n"
                 "Connection: close\r\n\r\n");

    constexpr std::uint32_t longestHeader = 64 << 10;
    ResponseParser parser;
    parser.header_limit(longestHeader);
    parser.body_limit(longestBody);
    const auto deadline = OutboundStream::Clock::now() + timeout;
    for (std::string input; !parser.is_done();) {
        const std::optional<std::string> bytes = stream.read(deadline);
        if (!bytes) throw OutboundStream::Timeout();
        if (bytes->empty() && !parser.got_some()) throw Error("it closed the connection without an answer");

        boost::system::error_code error;
        if (bytes->empty())
            parser.put_eof(error);
        else
            error = feed(parser, input += *bytes);
        if (error == http::error::body_limit || input.size() > longestBody + longestHeader)
            throw Error("its answer is larger than " + std::to_string(longestBody >> 10) + " kB");
        if (error) throw Error("its answer is not whole HTTP: " + error.message());
        if (!parser.is_done() && OutboundStream::Clock::now() > deadline) throw Error("its answer is too slow");
    }
    return {std::move(parser.get().body()), freshnessOf(parser.get())};
}

} // namespace limner::net
