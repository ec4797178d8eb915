#include "transport/http_request.hpp"

#include "strings.hpp"
#include "transport/frame.hpp"

#include <boost/beast/http/rfc7230.hpp>

#include <array>
#include <chrono>
#include <cstdio>

namespace limner::net {
namespace {

namespace http = boost::beast::http;

/// The current time for a Date header. strftime() would follow any locale that the game has set.
std::string httpDate() {
    using namespace std::chrono;
    const auto now = floor<seconds>(system_clock::now());
    const sys_days today = floor<days>(now);
    const year_month_day date(today);
    const hh_mm_ss time(now - today);
    const std::size_t day = weekday(today).c_encoding();
    const std::size_t month = unsigned(date.month()) - 1;
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), "%.3s, %02u %.3s %d %02d:%02d:%02d GMT", &"SunMonTueWedThuFriSat"[day * 3],
                  unsigned(date.day()), &"JanFebMarAprMayJunJulAugSepOctNovDec"[month * 3], int(date.year()),
                  int(time.hours().count()), int(time.minutes().count()), int(time.seconds().count()));
    return text.data();
}

} // namespace

std::string forwardedFor(const HttpRequest& request) {
    std::string list;
    for (auto [line, end] = request.equal_range("X-Forwarded-For"); line != end; ++line)
        list.append(list.empty() ? "" : ",").append(line->value());
    return list;
}

std::optional<bool> forwardedSecurely(const HttpRequest& request) {
    std::string_view schemes = request["X-Forwarded-Proto"];
    const std::string_view first = trimmed(takeUntil(schemes, ","));
    return first.empty() ? std::nullopt
                         : std::optional(equalsIgnoreCase(first, "https") || equalsIgnoreCase(first, "wss"));
}

std::string_view hostOf(const HttpRequest& request) {
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._:[]";
    constexpr std::size_t longest = 261; // a name and a port
    const std::string_view host = request[http::field::host];
    return host.size() <= longest && host.find_first_not_of(allowed) == std::string_view::npos ? host : "";
}

bool isUpgrade(const HttpRequest& request) {
    return request.method() == http::verb::get && request.version() == 11 &&
           http::token_list(request[http::field::connection]).exists("upgrade") &&
           http::token_list(request[http::field::upgrade]).exists("websocket");
}

std::optional<Denial> checkHandshake(const HttpRequest& request) {
    constexpr std::size_t keySize = 24;
    if (request[http::field::sec_websocket_key].size() != keySize)
        return Denial{Refusal::BadRequest, 400, "A handshake needs a Sec-WebSocket-Key of 16 bytes, in base64."};
    if (request[http::field::sec_websocket_version] != "13")
        return Denial{Refusal::BadRequest, 426, "The Sec-WebSocket-Version must be 13.",
                      "Sec-WebSocket-Version: 13\r\n"};
    return std::nullopt;
}

std::string acceptHandshake(const HttpRequest& request) {
    return "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nServer: Limner\r\n"
           "Sec-WebSocket-Accept: " +
           acceptKey(request[http::field::sec_websocket_key]) + "\r\n\r\n";
}

std::string headOf(const HttpResponse& response, bool keepAlive) {
    const std::string_view reason = http::obsolete_reason(http::int_to_status(response.status));
    std::string head = "HTTP/1.1 " + std::to_string(response.status) + ' ' + std::string(reason) +
                       "\r\nDate: " + httpDate() +
                       "\r\nCache-Control: no-cache\r\nX-Content-Type-Options: nosniff\r\n" + response.headers;
    if (response.status != 204 && response.status != 304)
        head += "Content-Length: " + std::to_string(response.text.size() + response.fileBytes) + "\r\n";
    return head + (keepAlive ? "\r\n" : "Connection: close\r\n\r\n");
}

} // namespace limner::net
