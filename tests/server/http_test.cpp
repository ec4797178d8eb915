#include "server/loopback.hpp"
#include "support/process.hpp"

#include <sys/stat.h>

#include <deque>

namespace limner::net {
namespace {

namespace fs = std::filesystem;
using testing::AnyOf;
using testing::HasSubstr;

/// Serves "site", beside which is a secret.
struct Http : Loopback {
    void SetUp() override {
        fs::create_directories(scratch.path("site/my été/.git"));
        fs::create_directories(scratch.path("site-private"));
        for (const char* name : {"secret", "site-private/secret", "site/.env", "site/my été/.git/config"})
            scratch.write(name, "secret");
        scratch.write("site/index.html", "front");
        scratch.write("site/my été/index.html", "inner");
        scratch.write("site/digits", "0123456789");
        scratch.write("site/.limner-export", ""); // so that no file need be named to be given
    }
    int site() { return port != 0 ? port : start(scratch.path("site")); }
    RawClient::Response get(const std::string& target, const std::string& headers = "") {
        return RawClient(site()).get(target, headers);
    }

    Scratch scratch;
};

TEST_F(Http, WithNoFolderThereIsOnePlainPage) {
    const RawClient client(start());
    const auto page = client.get("/");
    EXPECT_EQ(page.status, 200);
    EXPECT_THAT(page.head, HasSubstr("Content-Type: text/plain"));
    EXPECT_THAT(page.body, HasSubstr("Limner"));
    EXPECT_EQ(client.get("/README.md").status, 404);
}

TEST_F(Http, AFolderGivesItsIndexAndIsRedirectedToItsSlash) {
    EXPECT_EQ(get("/?room=a").body, "front");
    EXPECT_EQ(get("/my%20%C3%A9t%c3%a9/").body, "inner");
    for (const std::string slashes : {"/", "//"}) {
        const auto moved = get(slashes + "my%20%C3%A9t%C3%A9?room=a");
        EXPECT_EQ(moved.status, 302);
        EXPECT_THAT(moved.head, HasSubstr("Location: /my%20%C3%A9t%C3%A9/?room=a\r\n"));
    }
    fs::create_directory(scratch.path("site/bare"));
    EXPECT_EQ(get("/bare/").status, 404);
}

TEST_F(Http, EachFileHasItsType) {
    for (const auto& [name, type] : std::map<std::string, std::string>{{"a.wasm", "application/wasm"},
                                                                       {"a+b.mjs", "text/javascript"},
                                                                       {"A.PNG", "image/png"},
                                                                       {"a.html", "text/html; charset=utf-8"},
                                                                       {"a.odd", "application/octet-stream"}}) {
        scratch.write("site/" + name, "");
        EXPECT_THAT(get("/" + name).head, HasSubstr("Content-Type: " + type));
    }
}

TEST_F(Http, RequestsShareAConnectionAndHeadHasNoBody) {
    const RawClient client(site());
    client.write("HEAD /digits HTTP/1.1\r\n\r\nHEAD /none HTTP/1.1\r\n\r\nGET /digits HTTP/1.0\r\n\r\n");
    EXPECT_THAT(client.response(false).head, HasSubstr("Content-Length: 10\r\n"));
    EXPECT_EQ(client.response(false).status, 404);
    EXPECT_EQ(client.response().body, "0123456789");
    EXPECT_EQ(client.rest(), "");
}

TEST_F(Http, ABrowserMustAskAgainAndGetsAFileThatHasChanged) {
    const std::string head = get("/digits").head;
    EXPECT_THAT(head, HasSubstr("Cache-Control: no-cache\r\n"));
    const std::size_t tag = head.find("ETag: ") + 6;
    const std::string known = "If-None-Match: " + head.substr(tag, head.find('\n', tag) + 1 - tag);
    EXPECT_EQ(get("/digits", known).status, 304);
    scratch.write("site/digits", "new");
    EXPECT_EQ(get("/digits", known).body, "new");
}

TEST_F(Http, ARangeGivesPartOfAFile) {
    const auto part = get("/digits", "Range: bytes=2-4\r\n");
    EXPECT_EQ(part.status, 206);
    EXPECT_THAT(part.head, HasSubstr("Content-Range: bytes 2-4/10\r\n"));
    EXPECT_EQ(part.body, "234");
    EXPECT_EQ(get("/digits", "Range: bytes=7-\r\n").body, "789");
    EXPECT_EQ(get("/digits", "Range: bytes=-2\r\n").body, "89");
    EXPECT_EQ(get("/digits", "Range: bytes=8-18446744073709551615\r\n").body, "89");
    EXPECT_EQ(get("/digits", "Range: bytes=10-\r\n").status, 416);
    for (const char* whole :
         {"Range: bytes=4-2\r\n", "Range: bytes=0-1,3-4\r\n", "Range: bytes=2-\r\nIf-Range: \"a\"\r\n"})
        EXPECT_EQ(get("/digits", whole).body, "0123456789");
}

TEST_F(Http, ALargeFileIsReadOnlyAsItIsTaken) {
    std::string bytes;
    for (int i = 0; bytes.size() < 3 << 20; ++i) bytes += std::to_string(i);
    const std::string path = scratch.write("site/large", bytes);
    EXPECT_TRUE(get("/large").body == bytes);

    const RawClient slow(port);
    slow.write("GET /large HTTP/1.1\r\n\r\n");
    ASSERT_EQ(slow.response(false).status, 200);
    EXPECT_EQ(get("/digits").status, 200);
    fs::resize_file(path, 0);
    EXPECT_LT(slow.rest().size(), 1U << 20);
}

TEST_F(Http, NothingOutsideTheFolderOrHiddenInItIsServed) {
    fs::create_symlink("../secret", scratch.path("site/link"));
    fs::create_symlink(scratch.path("site-private"), scratch.path("site/out"));
    fs::create_symlink(".env", scratch.path("site/hidden"));
    fs::create_symlink("loop", scratch.path("site/loop"));
    fs::create_directory(scratch.path("site/trap"));
    fs::create_symlink("../../secret", scratch.path("site/trap/index.html"));
    ASSERT_EQ(mkfifo(scratch.path("site/pipe").c_str(), 0600), 0);
    for (const std::string& target : std::vector<std::string>{"/../secret",
                                                              "/%2e%2e/secret",
                                                              "/..%2fsecret",
                                                              "/trap/../../secret",
                                                              "/..\\secret",
                                                              "../secret",
                                                              "/../site-private/secret",
                                                              "/.env",
                                                              "/%2Eenv",
                                                              "/my%20%C3%A9t%C3%A9/.git/config",
                                                              "/link",
                                                              "/out",
                                                              "/out/secret",
                                                              "/hidden",
                                                              "/loop",
                                                              "/trap/",
                                                              "/pipe",
                                                              "/digits/",
                                                              "/digits%00.png",
                                                              "/%",
                                                              "/%-1",
                                                              "*",
                                                              "/" + std::string(5000, 'a')})
        EXPECT_THAT(get(target).status, AnyOf(400, 403, 404)) << target;
}

TEST_F(Http, ALinkWithinTheFolderIsFollowed) {
    fs::create_symlink(scratch.path("site/digits"), scratch.path("site/same"));
    EXPECT_EQ(get("/same").body, "0123456789");
}

TEST_F(Http, ABadRequestIsRefusedWithItsStatusEvenWhileItIsStillComing) {
    const std::string lot(1 << 20, 'a');
    for (const auto& [request, status] :
         std::vector<std::pair<std::string, int>>{{"\x16\x03\x01 not HTTP\r\n\r\n", 400},
                                                  {"GET / HTTP/1.1\r\nContent-Length: 1\r\n\r\na", 400},
                                                  {"POST / HTTP/1.1\r\nContent-Length: 1048576\r\n\r\n" + lot, 405},
                                                  {"GET / HTTP/1.1\r\nCookie: " + lot + "\r\n\r\n", 431},
                                                  {"GET /" + lot, 431}}) {
        const RawClient client(site());
        EXPECT_TRUE(client.write(request));
        EXPECT_EQ(client.response().status, status);
        EXPECT_EQ(client.rest(), "");
    }
}

TEST_F(Http, AStalledOrTrickledRequestIsCutOff) {
    limits.request = 0.1;
    EXPECT_EQ(RawClient(site()).rest(), "");
    const RawClient trickler(port);
    trickler.write("GET / HTTP/1.1\r\nA: ");
    ASSERT_TRUE(eventually([&] { return trickler.hasInput() || !trickler.write("a"); }));
    EXPECT_THAT(trickler.response().status, AnyOf(408, 0)); // 0 if this thread was too late even to begin
}

TEST_F(Http, StalledConnectionsMakeWayForNewOnesAndDisplaceNoPlayer) {
    limits.httpConnections = 4;
    const RawClient player(site());
    ASSERT_EQ(player.upgrade("/").status, 101);
    std::deque<RawClient> stalled;
    for (int i = 0; i < 20; ++i) stalled.emplace_back(port).write("GET /");
    EXPECT_EQ(get("/").body, "front");
    EXPECT_EQ(stalled.front().rest(), "");
    player.send("here");
    EXPECT_EQ(player.next(), "here");
}

/// /echo gives a body back from another thread.
struct Endpoints : Loopback {
    void SetUp() override {
        limits.body = 100;
        prepare = [this] {
            const auto echo = [](const ApiCall& call, Endpoint::Reply reply) {
                std::thread([&] { reply({200, "", std::string(call.body)}); }).join();
            };
            transport->endpoint("/echo", {.respond = echo, .isPost = true, .crossOrigin = true});
        };
        start();
    }
};

TEST_F(Endpoints, ABodyMayComeWholeInChunksOrOnceItIsInvited) {
    const RawClient client(port);
    client.write("POST /echo?a HTTP/1.1\r\nContent-Length: 3\r\n\r\none"
                 "POST /echo HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n1\r\nt\r\n2\r\nwo\r\n0\r\n\r\n"
                 "POST /echo HTTP/1.1\r\nExpect: 100-Continue\r\nContent-Length: 5\r\n\r\n");
    EXPECT_EQ(client.response().body, "one");
    EXPECT_EQ(client.response().body, "two");
    EXPECT_EQ(client.response().status, 100);
    client.write("three");
    EXPECT_EQ(client.response().body, "three");
}

TEST_F(Endpoints, ABodyPastTheLimitIsRefusedUnreadInAWayThatAPageCanSee) {
    EXPECT_EQ(RawClient(port).post("/echo", std::string(100, 'a')).status, 200);
    for (const std::string rest :
         {"Expect: 100-continue\r\nContent-Length: 101\r\n\r\n", "Transfer-Encoding: chunked\r\n\r\n65\r\n"}) {
        const RawClient client(port);
        client.write("POST /echo HTTP/1.1\r\n" + rest);
        const auto refused = client.response();
        EXPECT_EQ(refused.status, 413);
        EXPECT_THAT(refused.head, HasSubstr("Access-Control-Allow-Origin: *\r\n"));
        EXPECT_EQ(client.rest(), "");
    }
}

TEST_F(Endpoints, APreflightAllowsTheMethodAndAuthorization) {
    const RawClient client(port);
    client.write("OPTIONS /echo HTTP/1.1\r\nOrigin: null\r\nAccess-Control-Request-Method: POST\r\n\r\n");
    const auto allowed = client.response();
    EXPECT_EQ(allowed.status, 204);
    for (const char* header : {"Allow-Origin: *", "Allow-Methods: POST", "Allow-Headers: Authorization, Content-Type"})
        EXPECT_THAT(allowed.head, HasSubstr(header));
    EXPECT_THAT(client.get("/").head, testing::Not(HasSubstr("Access-Control")));
    EXPECT_THAT(client.get("/echo").head, testing::AllOf(HasSubstr(" 405 "), HasSubstr("Allow: POST\r\n")));
}

} // namespace
} // namespace limner::net
