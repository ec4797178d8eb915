#include "auth/sign_in.hpp"
#include "match/waiting.hpp"
#include "server/signing_key.hpp"
#include "support/common.hpp"
#include "support/process.hpp"

#include <nlohmann/json.hpp>

namespace limner::net {
namespace {

struct Tokens : testing::Test, KeptLog {
    /// The identity under these options, or why there is none.
    std::string who(const std::string& key, const std::string& token) try {
        options.jwtKey = scratch.write("key", key);
        return SignIn(options, log).identify(token).id;
    } catch (const Error& error) {
        return error.what();
    }
    std::string whoClaims(const std::string& more) {
        return who(secret, withHmac(unsignedToken("HS256", claimsFor(600, R"("sub":"u1")" + more)), secret));
    }
    static std::string setOf(const std::string& jwks) { return R"({"keys":[)" + jwks + "]}"; }

    const std::string secret = std::string(32, 's');
    const std::string claims = claimsFor(600);
    const SigningKey curve = SigningKey::ecdsa();
    Scratch scratch;
    ServerOptions options;
};

TEST_F(Tokens, ThatNameAnAudienceAreRefusedUnlessTheServerWasToldIt) {
    EXPECT_EQ(whoClaims(""), "u1");
    for (const char* audience : {R"("shop")", R"(["shop"])", R"("")"})
        EXPECT_THAT(whoClaims(R"(,"aud":)" + std::string(audience)), HasSubstr("has no --jwt-audience")) << audience;
    EXPECT_THAT(logged(), HasSubstr(R"(the audience \"shop\"; if that is your own game's, give it to --jwt-audience)"));

    options.jwtAudience = "game";
    EXPECT_EQ(whoClaims(R"(,"aud":"game")"), "u1");
    EXPECT_EQ(whoClaims(R"(,"aud":["shop","game"])"), "u1");
    for (const char* more : {"", R"(,"aud":null)", R"(,"aud":[])", R"(,"aud":"Game")", R"(,"aud":["games"])"})
        EXPECT_EQ(whoClaims(more), "the token's audience (aud) is not this server's --jwt-audience") << more;
    for (const char* audience : {"7", R"(["game",7])", R"([["game"]])", R"({"a":"game"})"})
        EXPECT_THAT(whoClaims(R"(,"aud":)" + std::string(audience)), HasSubstr("not a string")) << audience;
}

TEST_F(Tokens, NeedTheIssuerOnlyIfOneIsRequired) {
    EXPECT_EQ(whoClaims(R"(,"iss":"anybody")"), "u1");
    options.jwtIssuer = "https://us";
    EXPECT_EQ(whoClaims(R"(,"iss":"https://us")"), "u1");
    for (const char* more : {"", R"(,"iss":"https://us/")"})
        EXPECT_EQ(whoClaims(more), "the token's issuer (iss) is not this server's --jwt-issuer");
    EXPECT_THAT(logged(), HasSubstr(R"(the issuer \"https://us/\", and --jwt-issuer is \"https://us\")"));
}

TEST_F(Tokens, ThatAreForgedPutNothingInTheLog) {
    const std::string forged = withHmac(unsignedToken("HS256", claimsFor(600, R"("aud":"x")")), "other");
    EXPECT_THAT(who(secret, forged), HasSubstr("not signed"));
    EXPECT_EQ(logged(), "");
}

TEST_F(Tokens, CannotBeRequiredOfAServerWithNoKey) {
    EXPECT_THAT([&] { SignIn({.jwtAudience = "game"}, log); }, testing::ThrowsMessage<Error>(HasSubstr("--jwt-key")));
}

TEST_F(Tokens, AreVerifiedByEachFormOfPublicKeyWhichFixesTheAlgorithm) {
    for (const SigningKey& key : {curve, SigningKey::rsa()}) {
        for (const std::string& form : {key.pem(), key.certificate(), key.jwk("a"), setOf(key.jwk("a"))}) {
            EXPECT_EQ(who(form, key.token(claims)), "u1") << form;
            EXPECT_EQ(who(form, key.token(claims, "a")), "u1") << form;
            EXPECT_THAT(who(form, SigningKey::ecdsa().token(claims, "a")), HasSubstr("not signed"));
            EXPECT_THAT(who(form, withHmac(unsignedToken("HS256", claims, "a"), form)), HasSubstr("not signed"));
            EXPECT_THAT(who(form, unsignedToken("none", claims, "a") + '.'), HasSubstr("not signed"));
            EXPECT_THAT(who(form, key.sign(unsignedToken("PS256", claims, "a"))), HasSubstr("is not plain"));
        }
    }
}

TEST_F(Tokens, AreNotVerifiedByTheRestOfACertificatesChain) {
    const SigningKey authority = SigningKey::ecdsa();
    const std::string chain = curve.certificate() + authority.certificate();
    EXPECT_EQ(who(chain, curve.token(claims)), "u1");
    EXPECT_THAT(who(chain, authority.token(claims)), HasSubstr("not signed"));
}

TEST_F(Tokens, InEs256PassWithShortNumbersAndNeverWithZeros) {
    const SignIn signIn(curve.pem());
    // About one signature in 128 has a number that starts with a zero byte.
    for (int i = 0; i < 1000; ++i) ASSERT_EQ(signIn.identify(curve.token(claims)).id, "u1");
    for (const std::size_t size : {0, 63, 64, 65})
        EXPECT_THAT(who(curve.pem(), unsignedToken("ES256", claims) + '.' + base64Url(std::string(size, 0))),
                    HasSubstr("not signed"));
}

TEST_F(Tokens, ChooseAKeyOfASetByItsId) {
    const SigningKey other = SigningKey::ecdsa();
    const std::string shared = R"({"kty":"oct","kid":"c","k":")" + base64Url(secret) + R"(="})";
    const std::string set = setOf(curve.jwk("a") + ',' + other.jwk("b") + ',' + shared);
    EXPECT_EQ(who(set, curve.token(claims, "a")), "u1");
    EXPECT_EQ(who(set, other.token(claims, "b")), "u1");
    EXPECT_EQ(who(set, withHmac(unsignedToken("HS256", claims, "c"), secret)), "u1");
    EXPECT_THAT(who(set, curve.token(claims, "b")), HasSubstr("not signed"));
    EXPECT_THAT(who(set, curve.token(claims, "d")), HasSubstr("a key (kid) that this server lacks"));
    EXPECT_EQ(who(set, curve.token(claims)), "the token names no key (kid)");
    EXPECT_EQ(who(set, base64Url(std::string(6000, '[')) + ".."), "the token is malformed");
    EXPECT_EQ(who(secret, withHmac(unsignedToken("HS256", claims, "any"), secret)), "u1");
}

TEST_F(Tokens, AreNotVerifiedByAJwkThatIsWeakOrForAnotherUse) {
    const auto changed = [](const std::string& jwk, const char* name, const std::string& value) {
        auto json = nlohmann::json::parse(jwk);
        json[name] = value;
        return json.dump();
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {curve.jwk("a", R"(,"use":"enc")"), "not for verifying"},
        {curve.jwk("a", R"(,"key_ops":["deriveKey"])"), "not for verifying"},
        {curve.jwk("a", R"(,"alg":"HS256")"), R"(is for "HS256")"},
        {changed(curve.jwk("a"), "y", base64Url(std::string(32, 1))), "not those of a public key"},
        {changed(curve.jwk("a"), "x", "?"), R"(no "x")"},
        {changed(SigningKey::rsa().jwk("a"), "e", "AQ"), "not those of a public key"},
        {SigningKey::rsa(1024).jwk("a"), "2,048 bits"},
        {R"({"kty":"OKP","crv":"Ed25519","kid":"a"})", "not for RS256, ES256 or HS256"},
        {"7", "not for RS256, ES256 or HS256"}};
    for (const auto& [jwk, cause] : cases) {
        EXPECT_THAT(who(setOf(jwk), curve.token(claims, "a")), HasSubstr(cause));
        EXPECT_EQ(who(setOf(jwk + ',' + curve.jwk("b")), curve.token(claims, "b")), "u1") << cause;
    }
    EXPECT_THAT(who(setOf(curve.jwk("a", R"(,"d":"AA")")), ""), HasSubstr("a private one"));
    EXPECT_THAT(who(SigningKey::ecdsa("secp256k1").pem(), ""), HasSubstr("nor ECDSA on P-256"));
}

TEST_F(Tokens, FromFirebaseNeedTheirProjectAsTheAudience) {
    const std::string certificates = nlohmann::json{{"a", curve.certificate()}}.dump(2);
    const auto token = [&](const std::string& more) {
        return curve.token(claimsFor(600, R"("sub":"u1",)" + more), "a");
    };
    options.jwtIssuer = "us";
    EXPECT_THAT(who(certificates, token(R"("iss":"us")")), HasSubstr("need --jwt-audience PROJECT_ID"));

    options = {.jwtAudience = "ours"};
    EXPECT_EQ(who(certificates, token(R"("aud":"ours","iat":1,"auth_time":1)")), "u1");
    EXPECT_THAT(who(certificates, token(R"("aud":"theirs")")), HasSubstr("audience"));
    for (const char* more : {R"("aud":"ours","iat":9e12)", R"("aud":"ours","auth_time":9e12)"})
        EXPECT_THAT(who(certificates, token(more)), HasSubstr("issued in the future"));
    EXPECT_EQ(whoClaims(R"(,"aud":"ours","iat":9e12)"), "u1") << "a backend of one's own may give milliseconds";
}

} // namespace
} // namespace limner::net
