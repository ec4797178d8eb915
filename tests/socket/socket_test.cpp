#include "client/network.hpp"
#include "close_reasons.hpp"
#include "eventually.hpp"
#include "native/shared_network.hpp"
#include "test_server.hpp"

#include <gmock/gmock.h>

#include <netinet/tcp.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <future>
#include <thread>

namespace limner::net {
namespace {

using Texts = std::vector<std::string>;
using testing::ElementsAre;
using testing::HasSubstr;

class Sockets : public testing::Test {
protected:
    /// Runs `script` on another thread for the next connection, and gives the address to dial.
    std::string serve(std::function<Texts(Peer&)> script, const std::string& host = "127.0.0.1") {
        server = std::async(std::launch::async, [this, script = std::move(script)] {
            Peer peer(*listener);
            return script(peer);
        });
        return url(host);
    }
    std::string url(const std::string& host = "127.0.0.1") const {
        return "ws://" + host + ":" + std::to_string(listener->port()) + "/play";
    }

    std::string next() {
        std::optional<std::string> message;
        EXPECT_TRUE(eventually([&] { return (message = socket->receive()) || socket->ending(); }));
        return message.value_or("nothing");
    }
    Socket::CloseReason end() {
        EXPECT_TRUE(eventually([&] { return socket->ending(); }));
        return socket->ending().value_or(Socket::CloseReason());
    }
    bool serverIsDone() const { return server.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }

    static Texts greetAndListen(Peer& peer) {
        peer.accept();
        peer.write("welcome");
        return peer.readAll();
    }

    std::unique_ptr<Listener> listener = std::make_unique<Listener>();
    std::future<Texts> server;
    std::unique_ptr<Network> network = openNetwork();
    std::unique_ptr<Socket> socket;
};

TEST_F(Sockets, CarryMessagesBothWaysInOrderThoughSentBeforeTheyOpen) {
    socket = network->dial(serve([](Peer& peer) {
        peer.accept();
        while (auto message = peer.read()) peer.write(*message);
        return Texts();
    }));
    const Texts sent{"one", "", std::string("\0\xff", 2), std::string(limit::clientPacket, 'x'), "last"};
    for (const std::string& message : sent) socket->send(message);
    for (const std::string& message : sent) EXPECT_EQ(next(), message);
}

TEST_F(Sockets, FindAHostByItsName) {
    socket = network->dial(serve(greetAndListen, "localhost"));
    EXPECT_EQ(next(), "welcome");
}

TEST_F(Sockets, MayEndWhileTheirHostIsLookedUp) {
    socket = network->dial(url("localhost"));
    EXPECT_FALSE(socket->ending());
    socket.reset();
    network.reset();
}

TEST_F(Sockets, ReachIpv6) {
    listener = std::make_unique<Listener>(AF_INET6);
    if (listener->port() == 0) GTEST_SKIP() << "this system has no IPv6 loopback";
    socket = network->dial(serve(greetAndListen, "[::1]"));
    EXPECT_EQ(next(), "welcome");
}

TEST_F(Sockets, TurnNagleOff) {
    socket = network->dial(serve(greetAndListen));
    ASSERT_EQ(next(), "welcome");
    std::vector<int> noDelay;
    for (int descriptor = 0; descriptor < 1024; ++descriptor) {
        sockaddr_in to{};
        socklen_t size = sizeof to;
        if (getpeername(descriptor, reinterpret_cast<sockaddr*>(&to), &size) != 0 ||
            ntohs(to.sin_port) != listener->port())
            continue;
        size = sizeof(int);
        getsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &noDelay.emplace_back(), &size);
    }
    EXPECT_THAT(noDelay, ElementsAre(testing::Ne(0)));
}

TEST_F(Sockets, GiveWhatCameAndThenTheServersCodeAndReason) {
    socket = network->dial(serve([](Peer& peer) {
        peer.accept();
        peer.write("first");
        peer.write("second");
        peer.close(4003, "the room is full");
        return Texts();
    }));
    // That is when the client has answered the close frame.
    ASSERT_TRUE(eventually([&] { return socket->ending() || serverIsDone(); }));
    EXPECT_FALSE(socket->ending());
    EXPECT_EQ(next(), "first");
    EXPECT_EQ(next(), "second");
    EXPECT_EQ(end().code, CloseCode::RoomFull);
    EXPECT_EQ(end().reason, "the room is full");
}

TEST_F(Sockets, SendACloseFrameThoughTheyAndTheirNetworkEndAtOnce) {
    socket = network->dial(serve(greetAndListen));
    ASSERT_EQ(next(), "welcome");
    socket->send("last words");
    socket->close(CloseCode::Leaving);
    socket->send("too late");
    socket.reset();
    network.reset();
    EXPECT_THAT(server.get(), ElementsAre("last words", "closed 1000"));
}

TEST_F(Sockets, SendACloseFrameThoughTheProgramExitsAtOnce) {
    const pid_t child = fork();
    if (child == 0) {
        socket = network->dial(url());
        next();
        socket->send("last words");
        socket->close(CloseCode::Leaving);
        _exit(0);
    }
    serve(greetAndListen);
    EXPECT_THAT(server.get(), ElementsAre("last words", "closed 1000"));
    EXPECT_EQ(waitpid(child, nullptr, 0), child);
}

TEST_F(Sockets, FinishClosingAfterTheyAreDestroyedWhileAnotherIsInUse) {
    socket = network->dial(serve(greetAndListen));
    ASSERT_EQ(next(), "welcome");
    const std::string large(8 << 20, 'x'); // more than the system takes at once
    socket->send(large);
    socket->close(CloseCode::Abandoned);
    socket = network->dial(url()); // which is never answered
    ASSERT_TRUE(eventually([&] { return socket->receive() || serverIsDone(); }));
    EXPECT_TRUE(server.get() == Texts({large, "closed 4000"}));
}

TEST_F(Sockets, SendNothingIfAbandonedBeforeTheyOpen) {
    socket = network->dial(url());
    socket->send("a stale greeting");
    socket->close(CloseCode::Abandoned);
    EXPECT_EQ(end().code, CloseCode::Abandoned);
    serve([](Peer& peer) { return peer.accept() ? peer.readAll() : Texts{"closed 0"}; });
    EXPECT_THAT(server.get(), ElementsAre("closed 0"));
}

TEST_F(Sockets, DoNotWaitForEverOnAServerThatIgnoresTheirCloseFrame) {
    socket = network->dial(url());
    socket->close(CloseCode::Leaving);
    EXPECT_FALSE(socket->ending());
    socket.reset();
    network.reset();
}

TEST_F(Sockets, OutliveAServerThatVanishesWhileTheySend) {
    socket = network->dial(serve([](Peer& peer) {
        peer.accept();
        return Texts();
    }));
    ASSERT_TRUE(eventually([&] {
        socket->send(std::string(1000, 'x'));
        return socket->ending();
    }));
    socket->send("more");
    EXPECT_EQ(end().code, CloseCode::Lost);
    EXPECT_THAT(end().reason, HasSubstr("127.0.0.1"));
}

TEST_F(Sockets, SayWhyTheyCannotConnect) {
    const Listener unused(AF_INET, false); // it holds the port, but does not listen
    const std::string authority = "127.0.0.1:" + std::to_string(unused.port());
    socket = network->dial("ws://" + authority);
    EXPECT_EQ(end().code, CloseCode::Lost);
    EXPECT_EQ(end().reason, authority + ": Connection refused");
}

TEST_F(Sockets, GiveTheStatusOfAnAnswerThatIsNoUpgrade) {
    socket = network->dial(serve([](Peer& peer) {
        const std::string request = peer.readRequest();
        peer.writeBytes("HTTP/1.1 404 Not Found\r\nContent-Length: 2\r\n\r\nno");
        return Texts{request};
    }));
    EXPECT_EQ(end().code, CloseCode::Lost);
    EXPECT_THAT(end().reason, HasSubstr("HTTP status 404"));
    EXPECT_THAT(server.get(), ElementsAre(testing::StartsWith("GET /play HTTP/1.1\r\nHost: 127.0.0.1:")));
}

TEST_F(Sockets, NameAnAddressThatCanNeverWorkButNotItsQuery) {
    socket = network->dial("localhost/play?seat=SECRET");
    socket->send("hello");
    EXPECT_FALSE(socket->receive());
    EXPECT_EQ(end().code, CloseCode::Broken);
    EXPECT_THAT(end().reason, HasSubstr("\"localhost/play\""));
    EXPECT_THAT(end().reason, testing::Not(HasSubstr("SECRET")));
}

TEST_F(Sockets, OnASharedNetworkWakeOnlyTheClientThatHasAMessage) {
    const auto sharedNetwork = openSharedNetwork();
    const auto quiet = sharedNetwork->newNetwork();
    const auto busy = sharedNetwork->newNetwork();
    auto call = busy->dial(serve(greetAndListen));
    Texts heard;
    quiet->wake = [&] { heard.emplace_back("the wrong one"); };
    busy->wake = [&] {
        heard.push_back(call->receive().value_or("nothing"));
        call->close(CloseCode::Leaving);
        call.reset();
    };
    ASSERT_TRUE(eventually([&] {
        sharedNetwork->runOnce();
        return serverIsDone();
    }));
    EXPECT_THAT(heard, ElementsAre("welcome"));
    EXPECT_THAT(server.get(), ElementsAre("closed 1000"));
}

TEST_F(Sockets, TakeTheLargestMessageAndRefuseALargerOne) {
    socket = network->dial(serve([](Peer& peer) {
        peer.accept();
        peer.write(std::string(limit::serverPacket, 'x'));
        peer.write(std::string(limit::serverPacket + 1, 'x'));
        return Texts();
    }));
    EXPECT_EQ(next().size(), limit::serverPacket);
    EXPECT_EQ(end().code, CloseCode::TooBig);
}

TEST_F(Sockets, RefuseText) {
    socket = network->dial(serve([](Peer& peer) {
        peer.accept();
        peer.write("{}", Peer::Text);
        return peer.readAll();
    }));
    EXPECT_EQ(end().code, CloseCode::WrongData);
}

TEST_F(Sockets, GiveUpRatherThanQueueWithoutBound) {
    socket = network->dial(url());
    const std::string message(1 << 20, 'x');
    for (std::size_t queued = 0; queued < maxUnsent; queued += message.size()) socket->send(message);
    EXPECT_FALSE(socket->ending());
    socket->send("x");
    EXPECT_THAT(end().reason, HasSubstr("16 MB were waiting"));
}

TEST_F(Sockets, StopReadingWhileTheGameDoesNotAndLoseNothing) {
    constexpr int count = 1000; // 64 MB, which is more than the system's buffers hold
    socket = network->dial(serve([](Peer& peer) {
        peer.accept();
        for (int i = 0; i < count; ++i) peer.write(std::to_string(i) + std::string(64 << 10, ' '));
        return Texts();
    }));
    ASSERT_EQ(std::stoi(next()), 0);
    int polls = 0;
    eventually([&] { return socket->ending() || ++polls == 300; });
    EXPECT_FALSE(serverIsDone());
    for (int i = 1; i < count; ++i) ASSERT_EQ(std::stoi(next()), i);
}

} // namespace
} // namespace limner::net
