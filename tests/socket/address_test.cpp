#include "native/address.hpp"

#include <gtest/gtest.h>

namespace limner::net {
namespace {

std::string partsOf(std::string_view url) {
    const std::optional<Address> a = Address::parse(url);
    if (!a) return "refused";
    return (a->secure ? "tls " : "") + a->authority + " " + a->host + " " + std::to_string(a->port) + " " + a->target;
}

TEST(Address, IsSplitIntoItsParts) {
    EXPECT_EQ(partsOf("ws://game.example:8080/play?a=1"), "game.example:8080 game.example 8080 /play?a=1");
    EXPECT_EQ(partsOf("WS://game.example"), "game.example game.example 80 /");
    EXPECT_EQ(partsOf("wss://game.example?a=b:c"), "tls game.example game.example 443 /?a=b:c");
    EXPECT_EQ(partsOf("ws://[::1]:65535/play"), "[::1]:65535 ::1 65535 /play");
    EXPECT_EQ(partsOf("ws://10.0.0.1.example:81/play"), "10.0.0.1.example:81 10.0.0.1.example 81 /play");
    EXPECT_EQ(partsOf("ws://10.0.0.1:81"), "10.0.0.1:81 10.0.0.1 81 /");
    EXPECT_EQ(partsOf("ws://a/play?at=b@c"), "a a 80 /play?at=b@c");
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
                            "ws://a%00b/",
                            "ws://[v1.a]/",
                            "ws://a:80800",
                            "ws://a:80x",
                            "ws://10.0.0.1:80x",
                            "ws://[::1]x",
                            "ws://a:1:2",
                            "ws://a/#top",
                            "ws://a/b c",
                            "ws://a/\r\nCookie:x",
                            "ws://caf\xc3\xa9/"})
        EXPECT_EQ(partsOf(url), "refused") << url;
    EXPECT_EQ(partsOf("ws://a/" + std::string(3000, 'a')), "refused");
}

} // namespace
} // namespace limner::net
