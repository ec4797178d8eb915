#include "hud.hpp"

#include <algorithm>
#include <cmath>

namespace arena {
namespace {

constexpr Color panel{10, 14, 25, 200};
constexpr Color dim{138, 150, 180};
constexpr double margin = 14;

/// Where things go, in the HUD's own units.
struct Layout {
    double scale; ///< The view's pixels to each unit.
    double scoresMargin;
    std::size_t scores;
    double mapMargin;
    double mapSide;

    double width() const { return viewWidth / scale; }
    double height() const { return viewHeight / scale; }
};
constexpr Layout deskLayout{.scale = 1.2, .scoresMargin = margin, .scores = 12, .mapMargin = margin, .mapSide = 110};
constexpr Layout touchLayout{.scale = 1.6, .scoresMargin = 76, .scores = 3, .mapMargin = 156, .mapSide = 84};

/// The first `count` characters of UTF-8 text.
std::string_view firstCharacters(std::string_view text, std::size_t count) {
    for (std::size_t end = 0; end < text.size(); ++end)
        if ((text[end] & 0xC0) != 0x80 && count-- == 0) return text.substr(0, end);
    return text;
}

void write(Canvas& canvas, std::string_view text, Point at, Color color, const Font& font, Align align = Align::Left) {
    canvas.drawText(text, at.x, at.y, color, {.font = font, .align = align, .baseline = Baseline::Middle});
}

void drawBanner(Canvas& canvas, std::string_view headline, std::string_view detail, Color color) {
    canvas.fillRect(0, 370, viewWidth, 120, panel);
    write(canvas, headline, {viewWidth / 2.0, 412}, color, "italic bold 48px Arial", Align::Center);
    write(canvas, detail, {viewWidth / 2.0, 462}, "white", "24px Arial", Align::Center);
}

Color statusColor(const net::Client& client) {
    if (client.status() == net::Status::Connected) return "#5cffc2";
    return client.status() == net::Status::Closed ? "#ff5470" : "#ffb43c";
}

void drawStatus(Canvas& canvas, const net::Client& client) {
    canvas.fillRect(margin, margin, 200, 28, panel);
    canvas.fillCircle(margin + 14, margin + 14, 5, statusColor(client));
    write(canvas, statusLine(client), {margin + 27, margin + 14}, "white", "14px Arial");
}

void drawCode(Canvas& canvas, const std::string& code) {
    constexpr double top = margin + 32;
    canvas.fillRect(margin, top, 200, 28, panel);
    write(canvas, "Room code", {margin + 9, top + 14}, dim, "14px Arial");
    write(canvas, code, {margin + 191, top + 14}, "#ffe27a", "bold 17px monospace", Align::Right);
}

void drawScores(Canvas& canvas, const Layout& layout, const net::Client& client) {
    constexpr double width = 220, pitch = 22;
    const double left = layout.width() - layout.scoresMargin - width;
    const std::vector<const net::Player*> players = ranking(client);
    double top = margin;
    for (std::size_t place = 0; place < players.size(); ++place) {
        const net::Player& player = *players[place];
        const bool mine = &player == client.me();
        if (place >= layout.scores && !mine) continue;

        const std::string_view name = firstCharacters(player.name, player.connected ? 12 : 7);
        const std::string label =
            std::string(name) + (name.size() < player.name.size() ? "…" : "") + (player.connected ? "" : " (dropped)");
        const double y = top + pitch / 2;
        canvas.fillRect(left, top, width, pitch, mine ? "#2a3a5ce0" : panel);
        canvas.fillRect(left, top + 1, 3, pitch - 2, colorOf(player.id));
        write(canvas, std::to_string(place + 1), {left + 26, y}, dim, "12px Arial", Align::Right);
        write(canvas, label, {left + 34, y}, player.connected ? colorOf(player.id) : dim, "14px Arial");
        write(canvas, std::to_string(player.score), {left + width - 9, y}, "white", "bold 14px Arial", Align::Right);
        top += pitch;
    }
}

void drawHealth(Canvas& canvas, const Layout& layout, Component& body) {
    const int health = valueOf(body, Value::Health);
    for (int i = 0; i < fullHealth; ++i) {
        const double x = layout.width() / 2 + 36 * (i - fullHealth / 2.0), y = layout.height() - margin - 14;
        const Color full = health > 1 ? body.color : "#ff5470";
        canvas.fillPolygon({{x + 6, y}, {x + 36, y}, {x + 30, y + 14}, {x, y + 14}}, i < health ? full : "#ffffff28");
    }
}

void drawMap(Canvas& canvas, const Layout& layout, const net::Client& client, const Scenery& scenery) {
    const double side = layout.mapSide;
    canvas.save();
    canvas.translate(layout.width() - layout.mapMargin - side, layout.height() - margin - side);
    canvas.fillRect(0, 0, side, side, panel);
    canvas.scale(side / arenaSide, side / arenaSide);
    for (const Component& wall : scenery.walls()) canvas.fillRect(wall.x, wall.y, wall.width, wall.height, "#46536f");
    // The room sends only the bodies that are near, so no client can show more than this.
    for (const net::Player& player : client.players()) {
        if (!player.body || player.body->hidden) continue;
        const Point at = player.body->center();
        if (&player == client.me()) canvas.fillCircle(at.x, at.y, 70, "white");
        canvas.fillCircle(at.x, at.y, 45, colorOf(player.id));
    }
    canvas.restore();
}

} // namespace

std::string statusLine(const net::Client& client) {
    switch (client.status()) {
    case net::Status::Connecting: return "Connecting…";
    case net::Status::Connected: return "Connected · " + std::to_string(std::lround(client.ping())) + " ms";
    case net::Status::Reconnecting: return "Reconnecting…";
    case net::Status::Closed: break;
    }
    return "Disconnected";
}

std::vector<const net::Player*> ranking(const net::Client& client) {
    std::vector<const net::Player*> players;
    for (const net::Player& player : client.players()) players.push_back(&player);
    std::sort(players.begin(), players.end(), [](const net::Player* a, const net::Player* b) {
        return a->score != b->score ? a->score > b->score : a->id < b->id;
    });
    return players;
}

void drawHud(Canvas& canvas, const net::Client& client, const Scenery& scenery, std::string_view hint, bool isTouch) {
    Component* body = client.body();
    if (client.status() != net::Status::Connected) {
        drawBanner(canvas, statusLine(client), client.problem(), statusColor(client));
    } else if (body && isDown(*body)) {
        const int seconds = (respawnTicks - valueOf(*body, Value::Down) + 59) / 60;
        drawBanner(canvas, "KNOCKED OUT", "Back in " + std::to_string(seconds), "#ff5470");
    }

    const Layout& layout = isTouch ? touchLayout : deskLayout;
    canvas.save();
    canvas.scale(layout.scale, layout.scale);
    if (body) drawHealth(canvas, layout, *body);
    drawStatus(canvas, client);
    if (!client.code().empty()) drawCode(canvas, client.code());
    drawScores(canvas, layout, client);
    drawMap(canvas, layout, client, scenery);
    canvas.drawText(hint, layout.width() / 2, layout.height() - margin - 34, dim,
                    {.font = "14px Arial",
                     .align = Align::Center,
                     .baseline = Baseline::Middle,
                     .background = panel,
                     .paddingX = 20,
                     .paddingY = 10});
    canvas.restore();
}

} // namespace arena
