#include "escapes.hpp"
#include "packets.hpp"
#include "server/credentials.hpp"
#include "server/loopback.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include <csignal>
#include <deque>
#include <set>

namespace limner::net {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

const std::string jwtSecret = "a secret of more than thirty-two bytes";

std::string tokenFor(const std::string& name, const std::string& expiry = "99999999999") {
    return signedToken(R"({"sub":"7","name":")" + name + R"(","exp":)" + expiry + "}", jwtSecret);
}

/// The stock server, on three threads.
struct Stock : testing::Test {
    void start(const std::vector<std::string>& flags = {}, const std::string& variable = "NOTHING=") {
        std::vector<std::string> command{"env", variable, LIMNER_SERVER, "--port=0", "--threads=3", "--drain=0"};
        command.insert(command.end(), flags.begin(), flags.end());
        server = std::make_unique<Process>(command);
        port = portOf(*server);
    }
    /// Under a sanitizer, this is where a fault in the server shows.
    void TearDown() override {
        clients.clear();
        if (!server) return;
        if (!server->status()) server->signal(SIGINT);
        EXPECT_EQ(server->wait(), 0) << server->output();
    }

    /// The path and the query of a seat.
    std::string match(const std::string& request = R"({"game":"relay"})", const std::string& headers = "") const {
        const std::string url = nlohmann::json::parse(RawClient(port).post("/match", request, headers).body).at("url");
        return url.substr(url.find("/play"));
    }
    /// The server's first packet, or its close.
    std::string play(const std::string& target, const Hello& hello = {.game = "relay"}) {
        const RawClient& client = clients.emplace_back(port);
        EXPECT_EQ(client.upgrade(target).status, 101);
        std::string packet;
        encode(hello, packet);
        client.send(packet, Opcode::Binary);
        return client.next();
    }
    static std::string resumeTokenIn(const std::string& packet) {
        Welcome welcome;
        EXPECT_TRUE(decode(packet, welcome)) << packet;
        return std::string(welcome.token);
    }
    double onAllThreads(const std::string& name) const {
        double sum = 0;
        for (const char* thread : {"0", "1", "2"}) sum += metric(port, name + "{thread=\"" + thread + "\"}");
        return sum;
    }
    void drain() const {
        server->signal(SIGTERM);
        ASSERT_TRUE(eventually([&] { return RawClient(port).get("/healthz").status == 503; }));
    }

    Scratch scratch;
    std::unique_ptr<Process> server;
    int port = 0;
    std::deque<RawClient> clients;
};

TEST_F(Stock, ASeatFromTheMatchmakerLetsOnePlayerIn) {
    start({"--seats", "2"});
    const std::string seat = match(R"({"game":"arena"})");
    EXPECT_EQ(resumeTokenIn(play(seat, {.game = "arena"})).size(), tokenSize);
    for (const std::string& target : {seat, seat + "x"}) {
        const auto refused = RawClient(port).upgrade(target);
        EXPECT_EQ(refused.status, 403);
        EXPECT_THAT(refused.body, HasSubstr("has been used"));
    }
    EXPECT_THAT(play(seat.substr(0, seat.find("&seat=")), {.game = "arena"}), StartsWith("close 4007"));

    const auto rooms = RawClient(port).get("/rooms?game=arena");
    EXPECT_THAT(rooms.head, HasSubstr("Content-Type: application/json\r\nAccess-Control-Allow-Origin: *\r\n"));
    EXPECT_THAT(rooms.body, HasSubstr(R"("roomSize":2)"));
    EXPECT_EQ(metric(port, R"(limner_refusals_total{cause="seat"})"), 3);
}

TEST_F(Stock, ASeatIsAtThePublicUrlOrElseWhereItListens) {
    const auto urlGiven = [this](const std::vector<std::string>& flags) {
        start(flags);
        return RawClient(port).post("/match", R"({"game":"relay"})").body;
    };
    EXPECT_THAT(urlGiven({"--public-url", "HTTPS://play.example/one/"}), HasSubstr("\"wss://play.example/one/play?"));
    const std::string plain = urlGiven({});
    EXPECT_THAT(plain, HasSubstr("\"ws://127.0.0.1:" + std::to_string(port) + "/play?"));
}

TEST_F(Stock, AWebSocketAtMatchIsAnsweredByTheMatchmaker) {
    start();
    const RawClient client(port);
    ASSERT_EQ(client.upgrade("/match").status, 101);
    std::string packet;
    encode(MatchQuery{.request = {.game = "relay"}}, packet);
    client.send(packet, Opcode::Binary);
    EXPECT_THAT(client.next(), HasSubstr("&seat="));
}

TEST_F(Stock, OnlyPagesFromTheAllowedOriginsPlay) {
    start({"--origins", "https://example.com"});
    for (const bool allowed : {true, false}) {
        const std::string origin = allowed ? "Origin: https://example.com\r\n" : "Origin: https://example.org\r\n";
        for (const char* path : {"/play", "/match", "/"})
            EXPECT_EQ(RawClient(port).upgrade(path, origin).status, allowed ? 101 : 403) << path;
        EXPECT_EQ(RawClient(port).post("/match", R"({"game":"relay"})", origin).status, allowed ? 200 : 403);
        EXPECT_EQ(RawClient(port).get("/rooms", origin).status, allowed ? 200 : 403);
        EXPECT_EQ(RawClient(port).get("/healthz", origin).status, 200);
    }
    EXPECT_EQ(metric(port, R"(limner_refusals_total{cause="origin"})"), 5);
}

TEST_F(Stock, WithAKeyTheJsonProtocolNeedsATokenWhichNamesThePlayer) {
    start({"--jwt-key", scratch.write("key", "\xef\xbb\xbf" + jwtSecret + "\r\n")});
    for (const auto& [target, cause] : std::map<std::string, std::string>{
             {"/", "needs a token"}, {"/?token=" + tokenFor("Ada", "1"), "expired"}, {"/?token=a.b.c", "token"}}) {
        const auto refused = RawClient(port).upgrade(target);
        EXPECT_EQ(refused.status, 401);
        EXPECT_THAT(refused.head, HasSubstr("WWW-Authenticate: Bearer"));
        EXPECT_THAT(refused.body, HasSubstr(cause));
    }
    EXPECT_EQ(RawClient(port).post("/match", R"({"game":"relay"})").status, 401);
    EXPECT_THAT(play("/play"), StartsWith("close 4006"));
    EXPECT_EQ(metric(port, R"(limner_refusals_total{cause="token"})"), 5);

    const RawClient page(port);
    ASSERT_EQ(page.upgrade("/?token=" + tokenFor("Ada")).status, 101);
    EXPECT_THAT(page.next(), HasSubstr(R"("name":"Ada")"));
    page.next();
    page.send(R"({"type":"nameChange","name":"Bo"})");
    EXPECT_THAT(page.next(), HasSubstr("comes from its token"));

    const RawClient program(port);
    ASSERT_EQ(program.upgrade("/", "Authorization: bearer " + tokenFor("Cy") + "\r\n").status, 101);
    EXPECT_THAT(program.next(), HasSubstr(R"("name":"Cy")"));
}

TEST(JwtKey, ThatIsEmptyOrMisplacedStopsTheServerAndIsNotRepeated) {
    for (const auto& [variable, flag] :
         std::map<std::string, std::string>{{"LIMNER_JWT_KEY=", "--lag=0"},
                                            {"LIMNER_JWT_KEY=hunter2", "--lag=0"},
                                            {"LIMNER_REDIS_URL=redis://:hunter2@", "--lag=0"},
                                            {"NOTHING=", "--jwt-key=hunter2"}}) {
        Process server({"env", variable, LIMNER_SERVER, "--port=0", flag});
        EXPECT_EQ(server.wait(), 1) << variable;
        EXPECT_THAT(server.output(), testing::AllOf(StartsWith("limner: "), Not(HasSubstr("hunter2"))));
    }
}

TEST_F(Stock, NoSecretTokenSeatOrQueryReachesTheLog) {
    const std::string absentRedis = "redis://:hunter2@" + percentEncoded(scratch.path("redis.sock"));
    start({"--redis", absentRedis}, "LIMNER_JWT_KEY=" + jwtSecret + "\n");
    const std::string token = tokenFor("Ada");
    const std::string bearer = "Authorization: Bearer " + token + "\r\n";
    const std::string seat = match(R"({"game":"relay"})", bearer);
    const std::string query = "?token=" + token + "x&private=hunter2";
    resumeTokenIn(play(seat, {.game = "relay", .credential = token}));
    clients.back().send(token);
    EXPECT_THAT(clients.back().farewell(), StartsWith("close 1003"));
    EXPECT_THAT(play("/play" + query, {.game = "relay", .credential = token + "x"}), StartsWith("close 4006"));
    for (const std::string& target : {seat, "/" + query, "/none" + query, "/ " + query})
        EXPECT_GE(RawClient(port).upgrade(target).status, 400);
    EXPECT_EQ(RawClient(port).post("/match" + query, token, bearer).status, 400);
    EXPECT_EQ(RawClient(port).post("/rooms" + query, token, bearer).status, 405);

    const std::string output = server->output();
    for (const std::string& secret : {jwtSecret, token.substr(0, 20), token.substr(token.size() - 20),
                                      seat.substr(seat.rfind('=') + 1), std::string("hunter2"), std::string("token=")})
        EXPECT_THAT(output, Not(HasSubstr(secret)));
    int refusals = 0;
    for (std::string_view rest = output; !rest.empty();) {
        const std::string_view line = takeUntil(rest, "\n");
        if (!line.starts_with("Listening on") && nlohmann::json::parse(line).at("event") == "refused") ++refusals;
    }
    EXPECT_EQ(refusals, 7);
}

TEST_F(Stock, MetricsCountPlayersOnEveryThreadAndFallWhenTheyLeave) {
    start();
    for (int i = 0; i < 20; ++i) resumeTokenIn(play("/play?room=" + std::to_string(i / 2)));
    EXPECT_TRUE(
        eventually([&] { return onAllThreads("limner_players") == 20 && onAllThreads("limner_ticks_total") > 0; }));
    EXPECT_EQ(onAllThreads("limner_rooms"), 10);
    EXPECT_EQ(metric(port, R"(limner_websockets{path="/play"})"), 20);
    for (const char* sample : {R"(limner_rooms{thread="0"})", R"(limner_rooms{thread="2"})", "limner_sent_bytes_total",
                               "limner_received_bytes_total", "limner_directory_up", "process_cpu_seconds_total",
                               "process_resident_memory_bytes", R"(limner_loop_lateness_seconds_count{path="/play"})"})
        EXPECT_GT(metric(port, sample), 0) << sample;

    for (const RawClient& client : clients) client.send("", Opcode::Close);
    EXPECT_TRUE(eventually([&] { return onAllThreads("limner_rooms") + onAllThreads("limner_seats") == 0; }));
    EXPECT_EQ(metric(port, R"(limner_websockets{path="/play"})"), 0);
}

TEST_F(Stock, MetricsAreInPrometheussTextFormat) {
    start();
    play("/play");
    const auto answer = RawClient(port).get("/metrics");
    EXPECT_THAT(answer.head, HasSubstr("Content-Type: text/plain; version=0.0.4"));
    ASSERT_TRUE(answer.body.ends_with('\n'));

    std::set<std::string_view> seen;
    std::string family;
    std::string_view type;
    double bucket = 0;
    for (std::string_view rest = answer.body; !rest.empty();) {
        std::string_view line = takeUntil(rest, "\n");
        if (line.starts_with("# HELP ")) {
            ASSERT_THAT(std::string(line), testing::MatchesRegex(R"(# HELP [a-z_]+ [^\]+)"));
            line.remove_prefix(7);
            family = takeUntil(line, " ");
            type = takeUntil(rest, "\n");
            ASSERT_TRUE(seen.insert(type).second);
            const char* types = family.ends_with("_total") ? " counter" : " (gauge|histogram)";
            ASSERT_THAT(std::string(type), testing::MatchesRegex("# TYPE " + family + types));
            continue;
        }
        const std::string name = family + (type.ends_with("histogram") ? "_(bucket|sum|count)" : "");
        ASSERT_THAT(std::string(line),
                    testing::MatchesRegex(name + R"((\{[a-z]+="[^"\]*"(,[a-z]+="[^"\]*")*\})? [0-9]+(\.[0-9]+)?)"));
        const std::string_view sample = takeUntil(line, " ");
        ASSERT_TRUE(seen.insert(sample).second) << sample;
        const double value = parseNumber(line).value_or(-1);
        if (sample.starts_with(family + "_bucket")) {
            EXPECT_GE(value, std::exchange(bucket, value)) << sample;
        } else if (sample.starts_with(family + "_count")) {
            EXPECT_EQ(value, std::exchange(bucket, 0)) << sample;
        }
    }
    EXPECT_TRUE(seen.contains(R"(limner_loop_lateness_seconds_bucket{path="/play",le="+Inf"})"));
}

TEST_F(Stock, WhileItDrainsOnlyResumesGetInAndItExitsWhenTheLastHasLeft) {
    start({"--drain=600"});
    const std::string guest(32, 'a');
    const std::string token = resumeTokenIn(play("/play?room=a", {.game = "relay", .credential = guest}));
    EXPECT_EQ(RawClient(port).get("/healthz").status, 200);
    std::string update; // which shows that it has its token, so that its seat is held
    encode(Update{}, update);
    clients.back().send(update, Opcode::Binary);
    clients.back().send(closePayload(CloseCode::Abandoned, ""), Opcode::Close);
    EXPECT_EQ(clients.back().farewell(), "close 4000 ");
    drain();
    EXPECT_EQ(play("/play?room=a"), "close 1013 the server is stopping");
    EXPECT_EQ(RawClient(port).upgrade("/").status, 503);
    EXPECT_EQ(RawClient(port).post("/match", R"({"game":"relay"})").status, 503);
    const Hello again{.game = "relay", .credential = guest, .token = token, .attempt = 1};
    EXPECT_EQ(resumeTokenIn(play("/play?room=a", again)), token);

    clients.back().send("", Opcode::Close);
    clients.back().farewell();
    clients.clear();
    EXPECT_TRUE(eventually([&] { return server->status() == 0; }));
}

TEST_F(Stock, ADrainEndsAtItsTimeOrAtASecondSignal) {
    for (const bool impatient : {false, true}) {
        start({impatient ? "--drain=600" : "--drain=1"});
        play("/play");
        const double before = serverTime();
        if (impatient) drain();
        server->signal(SIGTERM);
        EXPECT_EQ(clients.back().farewell(), "close 1001 the server is stopping");
        EXPECT_GE(serverTime() - before, impatient ? 0 : 1);
        clients.clear();
        EXPECT_EQ(server->wait(), 0);
    }
}

TEST_F(Stock, WithNobodyThereItDoesNotWaitToDrain) {
    start({"--drain=600"});
    server->signal(SIGTERM);
    EXPECT_TRUE(eventually([&] { return server->status() == 0; }));
}

TEST(BlockedLog, SkipsLinesWhileNobodyReadsItAndThenSaysHowMany) {
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe2(ends.data(), O_NONBLOCK), 0);
    std::string bytes(4096, ' ');
    while (write(ends[1], bytes.data(), bytes.size()) > 0) {
    }
    fcntl(ends[1], F_SETFL, 0);
    const int usual = dup(STDERR_FILENO);
    dup2(ends[1], STDERR_FILENO);
    Log log;
    log.write("lost");
    while (read(ends[0], bytes.data(), bytes.size()) > 0) {
    }
    log.write("heard");
    dup2(usual, STDERR_FILENO);
    EXPECT_GT(read(ends[0], bytes.data(), bytes.size()), 0);
    EXPECT_THAT(bytes, HasSubstr(R"("message":"heard","skipped":1})"));
    for (const int file : {ends[0], ends[1], usual}) close(file);
}

TEST(ServerReports, GoToTheLogWhileItRuns) {
    Server server({.port = 0, .threads = 1});
    server.host("noisy", [] {
        report("a \"wall\" is missing");
        return std::make_unique<Room>();
    });
    server.stop();
    setReportHandler({});
    testing::internal::CaptureStderr();
    EXPECT_EQ(server.run(), 0);
    const auto line = nlohmann::json::parse(testing::internal::GetCapturedStderr());
    EXPECT_EQ(line.at("event"), "report");
    EXPECT_EQ(line.at("message"), "a \"wall\" is missing");
}

} // namespace
} // namespace limner::net
