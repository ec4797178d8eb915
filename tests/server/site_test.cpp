// What --serve gives, keeps back and compresses, with no socket between.
#include "http/site.hpp"
#include "support/process.hpp"

#include <gmock/gmock.h>
#include <zlib.h>

#include <atomic>
#include <future>
#include <optional>
#include <random>

namespace limner::net {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

struct ServedFolder : testing::Test {
    struct Got {
        int status;
        std::string headers, body;

        std::string tag() const { return headers.substr(6, headers.find('\r') - 6); }
    };

    void SetUp() override {
        fs::create_directories(scratch.path("assets"));
        scratch.write("index.html", "<script src=game.js></script>");
        scratch.write("game.js", code);
        options.serve = scratch.path("");
    }

    Got get(const FileRequestView& fetch) {
        if (!site) site.emplace(options, log);
        const auto promise = std::make_shared<std::promise<HttpResponse>>();
        site->respond(fetch, [promise](HttpResponse answer) { promise->set_value(std::move(answer)); });
        const HttpResponse answer = promise->get_future().get();
        std::string body(answer.fileBytes, '\0');
        if (answer.file) body.resize(std::fread(body.data(), 1, body.size(), answer.file.get()));
        return {answer.status, answer.headers, answer.text + body};
    }

    std::string gunzipped(const std::string& bytes) const {
        gzFile file = gzopen(scratch.write(".gz", bytes).c_str(), "rb");
        std::string text(1 << 20, '\0');
        text.resize(std::max(0, gzread(file, text.data(), text.size())));
        EXPECT_EQ(gzdirect(file), 0);
        gzclose(file);
        return text;
    }

    const std::string code = "f('data.txt');" + std::string(200'000, ' ');
    Scratch scratch;
    ServerOptions options;
    std::string logged; ///< To be read once the site has gone.
    Log log{[this](const std::string& line) { logged += line; }};
    std::optional<Site> site;
};

TEST_F(ServedFolder, AFileIsGivenOnceItIsNamedAndNoLongerWhenItIsNot) {
    scratch.write("notes.txt", "mine");
    EXPECT_EQ(get({"/notes.txt"}).body, get({"/data.txt"}).body);
    scratch.write("data.txt", "added");
    EXPECT_EQ(get({"/data.txt"}).body, "added");
    scratch.write("game.js", "f('notes.txt')");
    EXPECT_EQ(get({"/notes.txt"}).body, "mine");
    EXPECT_EQ(get({"/data.txt"}).status, 404);
    site.reset();
    EXPECT_THAT(logged, HasSubstr(R"(Left out: \"notes.txt\")"));
    EXPECT_THAT(logged, HasSubstr(R"(\"data.txt\" was asked for)"));
}

TEST_F(ServedFolder, AKeyIsNeverGivenUnderAnyName) {
    options.jwtKey = scratch.write("data.txt", "secret");
    options.key = scratch.path("tls.pem");
    fs::create_symlink(scratch.write("assets/tls", "secret"), options.key);
    fs::create_symlink("../data.txt", scratch.path("assets/soft"));
    fs::create_hard_link(options.jwtKey, scratch.path("assets/hard"));
    for (const char* path : {"/data.txt", "/assets/tls", "/assets/soft", "/assets/hard"})
        EXPECT_EQ(get({path}).status, 404) << path;
    fs::rename(scratch.write("next", "a new secret"), options.jwtKey);
    EXPECT_EQ(get({"/data.txt"}).status, 404);
    EXPECT_EQ(get({"/game.js"}).status, 200);
}

TEST_F(ServedFolder, TextIsCompressedForAClientThatAcceptsIt) {
    for (const char* accepted : {"gzip", "br, GZIP;q=0.5", "*"}) {
        const Got got = get({.path = "/game.js", .acceptEncoding = accepted});
        EXPECT_THAT(got.headers, testing::AllOf(HasSubstr("Content-Encoding: gzip"), HasSubstr("Vary: Accept-Enc")));
        EXPECT_LT(got.body.size(), 1000U);
        EXPECT_TRUE(gunzipped(got.body) == code);
    }
    for (const char* refused : {"", "br", "gzip; q=0", "*, gzip;q=0.0"}) {
        const Got got = get({.path = "/game.js", .acceptEncoding = refused});
        EXPECT_THAT(got.headers, testing::AllOf(Not(HasSubstr("Content-Encoding")), HasSubstr("Vary: Accept-Enc")));
        EXPECT_TRUE(got.body == code);
    }
}

TEST_F(ServedFolder, EachEncodingHasItsOwnTagAndARangeIsOfThePlainFile) {
    const std::string plain = get({"/game.js"}).tag();
    const std::string packed = get({.path = "/game.js", .acceptEncoding = "gzip"}).tag();
    EXPECT_NE(plain, packed);
    const Got same = get({.path = "/game.js", .ifNoneMatch = packed, .acceptEncoding = "gzip"});
    EXPECT_EQ(same.status, 304);
    EXPECT_EQ(same.headers, "ETag: " + packed + "\r\nVary: Accept-Encoding\r\n");
    EXPECT_EQ(get({.path = "/game.js", .ifNoneMatch = packed}).status, 200);

    EXPECT_EQ(get({.path = "/game.js", .range = "bytes=3-6", .ifRange = plain, .acceptEncoding = "gzip"}).body, "data");
    EXPECT_EQ(get({.path = "/game.js", .range = "bytes=3-6", .ifRange = packed, .acceptEncoding = "gzip"}).status, 200);

    scratch.write("game.js", code + "edited");
    const Got edited = get({.path = "/game.js", .ifNoneMatch = packed, .acceptEncoding = "gzip"});
    EXPECT_TRUE(gunzipped(edited.body) == code + "edited");
}

TEST_F(ServedFolder, WhatDoesNotShrinkIsSentAsItIs) {
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the same noise in each run
    std::string noise(100'000, '\0');
    for (char& byte : noise) byte = static_cast<char>(random());
    scratch.write("assets/noise.wav", noise);
    scratch.write("assets/a.png", code);
    EXPECT_TRUE(get({.path = "/assets/noise.wav", .acceptEncoding = "gzip"}).body == noise);
    EXPECT_TRUE(get({.path = "/assets/a.png", .acceptEncoding = "gzip"}).body == code);
}

TEST_F(ServedFolder, AProjectsPagesHaveItsId) {
    scratch.write(".limner-id", "abc1\n");
    EXPECT_EQ(get({"/"}).body, R"(<meta name="limner-id" content="abc1"><script src=game.js></script>)");
    scratch.write("index.html", "<p>" + code);
    EXPECT_TRUE(gunzipped(get({.path = "/", .acceptEncoding = "gzip"}).body) ==
                R"(<meta name="limner-id" content="abc1"><p>)" + code);
    EXPECT_EQ(get({.path = "/", .range = "bytes=1-4"}).body, "meta");
}

TEST_F(ServedFolder, EachRequestOfAFloodIsAnsweredOnceThoughTheSiteEnds) {
    scratch.write("notes.txt", "");
    fs::resize_file(scratch.write("assets/large.txt", ""), 30 << 20);
    site.emplace(options, log);
    std::atomic<int> given = 0;
    std::atomic<int> refused = 0;
    for (int i = 0; i < 3000; ++i)
        for (const char* path : {"/notes.txt", "/assets/large.txt"})
            site->respond({.path = path, .acceptEncoding = "gzip"},
                          [&](const HttpResponse& answer) { ++(answer.status == 200 ? given : refused); });
    site.reset();
    EXPECT_EQ(given, 3000);
    EXPECT_EQ(refused, 3000);
}

} // namespace
} // namespace limner::net
