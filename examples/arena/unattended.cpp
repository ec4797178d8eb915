#include "unattended.hpp"

#include "hud.hpp"

#include <cmath>
#include <cstdio>

namespace arena {

Unattended::Unattended(Display& display, const Game& game)
    : display_(display), game_(game),
      seconds_(
          display.option("--seconds", 0, 0, 86400, "leave after N seconds in the match, or fail after 10 out of it")),
      logs_(display.flag("--log", "print the chat, and the players as they are shown")) {}

void Unattended::update() {
    if (logs_) printLog();
    if (seconds_ == 0) return;

    const net::Client& client = game_.client();
    ++(client.status() == net::Status::Connected ? ticksIn_ : ticksOut_);
    failed_ = client.status() == net::Status::Closed || ticksOut_ > 10 * 60;
    if (failed_) report("not in the match: " + client.problem());
    if (failed_ || ticksIn_ >= seconds_ * 60) display_.stop();
}

// Fields are separated by tabs, which names and chat cannot contain.
void Unattended::printLog() const {
    for (const Chat::Line& line : game_.chat().lines())
        if (line.age == 0) std::printf("chat\t%s\n", line.label->text.c_str());

    if (display_.frameNo() % 6 == 0) {
        std::printf("status\t%s\n", statusLine(game_.client()).c_str());
        std::printf("typing\t%s\n", game_.chat().draft() ? "yes" : "no");
        if (!game_.client().code().empty()) std::printf("code\t%s\n", game_.client().code().c_str());
        for (const net::Player& player : game_.client().players()) {
            std::printf("player\t%s\t%d", player.name.c_str(), player.score);
            if (const Ref<>& body = player.body)
                std::printf("\t%ld\t%ld", std::lround(body->center().x), std::lround(body->center().y));
            std::printf("\n");
        }
    }
    std::fflush(stdout);
}

} // namespace arena
