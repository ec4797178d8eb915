#include "address.hpp"

#include <gtest/gtest.h>

namespace limner::net {
namespace {

std::string partsOf(std::string_view url) {
    const std::optional<Address> a = Address::parse(url);
    if (!a) return "refused";
    return (a->secure ? "tls " : "") + a->authority + " " + a->host + " " + std::to_string(a->port) + " " + a->target;
}

TEST(Address, IsTakenApart) {
    EXPECT_EQ(partsOf("ws://game.example:8080/play?a=1"), "game.example:8080 game.example 8080 /play?a=1");
    EXPECT_EQ(partsOf("WS://game.example"), "game.example game.example 80 /");
    EXPECT_EQ(partsOf("wss://game.example?a=b:c"), "tls game.example game.example 443 /?a=b:c");
    EXPECT_EQ(partsOf("ws://[::1]:65535/play"), "[::1]:65535 ::1 65535 /play");
    EXPECT_EQ(partsOf("ws://[::1]"), "[::1] ::1 80 /");
}

TEST(Address, IsRefusedUnlessItIsWholeAndPlain) {
    for (const char* url : {"",
                            "localhost",
                            "localhost:8080",
                            "/play",
                            "http://a/",
                            "ws:a",
                            "ws://",
                            "ws://:80",
                            "ws://a:",
                            "ws://a:0",
                            "ws://a:65536",
                            "ws://a:99999999999",
                            "ws://a:http",
                            "ws://::1",
                            "ws://[::1",
                            "ws://[]",
                            "ws://[a.example]",
                            "ws://me@a/",
                            "ws://a/#top",
                            "ws://a/b c",
                            "ws://a/\r\nCookie:x",
                            "ws://caf\xc3\xa9/"})
        EXPECT_EQ(partsOf(url), "refused") << url;
    EXPECT_EQ(partsOf("ws://a/" + std::string(3000, 'a')), "refused");
}

} // namespace
} // namespace limner::net
