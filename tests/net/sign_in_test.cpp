#include "auth/key_source.hpp"
#include "auth/sign_in.hpp"
#include "server/signing_key.hpp"
#include "strings.hpp"
#include "support/common.hpp"

namespace limner::net {
namespace {

const std::string secret = "0123456789abcdef0123456789abcdef";

std::string withSecret(const std::string& text) {
    return withHmac(text, secret);
}

/// The identity, or why there is none.
std::string who(const std::string& key, const std::string& credential) try {
    return SignIn(key).identify(credential).id;
} catch (const Error& error) {
    return error.what();
}

TEST(SigningIn, AGuestIsWhoeverHoldsItsKeyOnAnyServer) {
    const Identity guest = SignIn().identify("");
    EXPECT_THAT(guest.id, testing::MatchesRegex("guest:[0-9a-f]{32}"));
    EXPECT_EQ(who("", guest.guestKey), guest.id);
    EXPECT_EQ(SignIn().identify(guest.guestKey).guestKey, "");
    for (const std::string& guess : {std::string(), guest.id, guest.id.substr(6), guest.guestKey + "0"})
        EXPECT_NE(who("", guess), guest.id);
}

TEST(SigningIn, ATokenGivesItsSubjectNameAndRating) {
    const Identity identity = SignIn(secret).identify(
        withSecret(unsignedToken("HS256", claimsFor(60, R"("sub":42,"name":" Zoë\n","rating":1512.5)"))));
    EXPECT_TRUE(identity.id == "42" && identity.name == "Zoë" && identity.rating == 1512.5 &&
                identity.guestKey.empty());
}

TEST(SigningIn, EachFaultOfATokenIsRefusedByName) {
    const auto with = [](const std::string& claims) { return who(secret, withSecret(unsignedToken("HS256", claims))); };
    EXPECT_EQ(with(claimsFor(-1)), "the token has expired");
    EXPECT_EQ(with(R"({"sub":"u1"})"), "the token has no expiry (exp)");
    EXPECT_EQ(with(R"({"sub":"u1","exp":"never"})"), "the token has a \"exp\" that is not a number");
    EXPECT_EQ(with(R"({"sub":"u1","exp":-1})"), "the token has expired");
    EXPECT_EQ(with(claimsFor(60, R"("sub":"u1","nbf":9e12)")), "the token is not valid yet");
    EXPECT_EQ(with(claimsFor(60, R"("sub":"")")), "the token has no subject (sub)");
    EXPECT_EQ(with(std::string(2000, '[')), "the token is malformed");
    for (const std::string& none : {std::string(), SignIn().identify("").guestKey})
        EXPECT_EQ(who(secret, none), "this server needs a token: sign in first");
    EXPECT_EQ(who(secret, std::string(8193, '.')), "the token is over 8,192 bytes");
    EXPECT_EQ(who(secret, withSecret(unsignedToken("none", claimsFor(60)))), "the token is not plain HS256");
    for (const std::string& forged :
         {unsignedToken("none", claimsFor(60)) + ".", withHmac(unsignedToken("HS256", claimsFor(60)), "other")})
        EXPECT_EQ(who(secret, forged), "the token is not signed with this server's HS256 key");
}

TEST(SigningIn, NoChangeToATokenPasses) {
    const std::string token = withSecret(unsignedToken("HS256", claimsFor(60)));
    ASSERT_EQ(who(secret, token), "u1");
    for (std::size_t at = 0; at < token.size(); ++at) {
        EXPECT_NE(who(secret, token.substr(0, at)), "u1");
        for (const char other : {static_cast<char>(token[at] ^ 1), '.', '=', ' ', '\0', '\xff'})
            EXPECT_TRUE(other == token[at] || who(secret, std::string(token).replace(at, 1, 1, other)) != "u1") << at;
    }
    EXPECT_NE(who(secret, token + "="), "u1");
}

TEST(SigningIn, APublicKeyTakesOnlyRs256AndIsNeverASecret) {
    const SigningKey key = SigningKey::rsa();
    EXPECT_EQ(who(key.pem(), key.sign(unsignedToken("RS256", claimsFor(60)))), "u1");
    EXPECT_EQ(who(key.pem(), key.sign(unsignedToken("RS256", claimsFor(-1)))), "the token has expired");
    EXPECT_THAT(who(key.pem(), withHmac(unsignedToken("HS256", claimsFor(60)), key.pem())), HasSubstr("not signed"));
    EXPECT_THAT(who(secret, key.sign(unsignedToken("RS256", claimsFor(60)))), HasSubstr("not signed"));

    EXPECT_THAT(who(key.privatePem(), ""), HasSubstr("expected its public half"));
    EXPECT_THAT(who(key.pem().substr(0, 100), ""), HasSubstr("holds no public key"));
    std::string wide;
    for (const char c : key.pem()) wide += {c, '\0'};
    for (const std::string& saved :
         {key.pem().substr(26, 300), base64Url(key.pem()), wide, "---- BEGIN SSH2 PUBLIC KEY ----" + secret})
        EXPECT_THAT(who(saved, ""), HasSubstr("not in PEM"));
    EXPECT_THAT(who(secret + " ", ""), HasSubstr("ends with a space"));
    EXPECT_THAT(who(SigningKey::rsa(1024).pem(), ""), HasSubstr("2,048 bits"));
    EXPECT_THAT(who("hunter2", ""), HasSubstr("HS256 needs 32"));
}

TEST(JwtKey, IsTheSameHoweverItWasSaved) {
    using namespace std::string_literals;
    for (const std::string& saved : {"k\né"s, "k\né\n"s, "k\r\né\r\n\r\n"s, "\xef\xbb\xbfk\né\r"s,
                                     "\xff\xfek\0\r\0\n\0\xe9\0\r\0\n\0"s, "\xfe\xff\0k\0\n\0\xe9"s})
        EXPECT_EQ(cleanKey(saved), "k\né") << testing::PrintToString(saved);
    EXPECT_EQ(cleanKey("\x80 raw bytes\r\n"), "\x80 raw bytes\r\n");
}

} // namespace
} // namespace limner::net
