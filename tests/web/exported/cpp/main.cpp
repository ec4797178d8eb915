// Prints what it finds of its assets. With --online it then waits to join its server's room.
#include <limner/limner.hpp>
#include <limner/net.hpp>

#include <cstdio>
#include <optional>

using namespace limner;

int main(int argc, char** argv) {
    Display display({.width = 320, .height = 80, .title = R"(</script> "it's" <!--)"}, argc, argv);
    TileMap map = display.loadMap(R"(assets/<!--<script> "it's" &amp; 100% #1? é/été.tmj)");
    Tctxt words("Words", {.font = "bold 40px sans-serif", .color = "red", .x = 100, .y = 20});
    display.add(words);
    Sound tone("assets/tone.wav");
    std::printf("%s\n", map.object("start")->type.c_str());

    std::optional<net::Client> client;
    if (display.flag("--online", "join the server")) client.emplace(display, net::ClientOptions{.game = "yard"});
    return display.run([&](double) {
        if (!client) return;
        client->update();
        const bool closed = client->status() == net::Status::Closed;
        if (!closed && client->status() != net::Status::Connected) return;
        std::puts(closed ? client->problem().c_str() : "joined");
        display.stop();
    });
}
