#include "json/json_world.hpp"

#include "host/spare_capacity.hpp"
#include "plain_text.hpp"
#include "json/json_writer.hpp"

#include <limner/trig.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace limner::net {
namespace {

constexpr std::array<std::string_view, 6> playerColors{"#ff6b6b", "#5b8cff", "#7fffb2",
                                                       "#ffbb6b", "#ff6bff", "#6bffb2"};

JsonWriter news(std::string_view type) {
    JsonWriter json;
    json.field("type", type);
    return json;
}

JsonWriter news(std::string_view type, JsonWorld::Id id) {
    return std::move(news(type).field("id", id));
}

/// The protocol's original clients do not know this message type, and ignore it.
void sendError(ClientConnection& connection, std::string_view cause) {
    connection.send(news("error").field("message", plainText(cause, limit::chatLength)).finish());
}

Point inWorld(Point at) {
    return {std::clamp(at.x, 0.0, JsonWorld::side), std::clamp(at.y, 0.0, JsonWorld::side)};
}

constexpr std::string_view outOfWorld = "the position is outside the world, and was clamped to 0-2000";

constexpr std::string_view tooBusy = "this address or this world is sending too much";
/// Chat cannot be caught up with later, so a client misses it only when it is much further behind.
constexpr std::size_t longestBacklogForChat = 256 << 10;

/// Whether any of a step lies in the square of the player at `corner`.
bool crosses(Point from, Point step, Point corner) {
    double first = 0;
    double last = 1;
    const auto clip = [&](double gap, double along) {
        if (along == 0) return gap <= 0 && gap + JsonWorld::playerSide >= 0;
        const double near = gap / along;
        const double far = (gap + JsonWorld::playerSide) / along;
        first = std::max(first, std::min(near, far));
        last = std::min(last, std::max(near, far));
        return first <= last;
    };
    return clip(corner.y - from.y, step.y) && clip(corner.x - from.x, step.x);
}

} // namespace

std::string JsonWorld::Member::state() const {
    JsonWriter json;
    return json.field("id", id).field("x", at.x).field("y", at.y).field("color", color).field("name", name).finish();
}

std::string JsonWorld::Member::moveMessage() const {
    return news("playerMoved", id).field("x", at.x).field("y", at.y).finish();
}

std::string JsonWorld::Member::nameMessage() const {
    return news("playerNameChanged", id).field("name", name).finish();
}

std::string JsonWorld::Member::scoreMessage() const {
    return news("scoreUpdate", id).field("score", score).finish();
}

bool JsonWorld::join(Id id, ClientConnection& connection, const Handshake& handshake, Random& random) {
    if (players_.size() >= maxPlayers) {
        connection.close(CloseCode::TryLater, "this world is full");
        return false;
    }
    const auto share = shares_.try_emplace(handshake.account).first;
    ++share->second.players;
    const Point at{random.range(200, 600), random.range(200, 600)};
    const std::string_view color = playerColors[random.bits() % playerColors.size()];
    const std::string given = plainText(handshake.identity.name, limit::nameLength);
    const Member& joiner = players_.emplace_back(Member{
        id, &connection, share, at, color, given.empty() ? "Player " + std::to_string(id) : given, !given.empty()});

    JsonWriter all;
    for (const Member& each : players_) all.raw(std::to_string(each.id), each.state());
    connection.send(news("init").field("playerId", id).raw("players", all.finish()).finish());
    broadcastToAll(news("playerJoined").raw("player", joiner.state()).finish());
    return true;
}

void JsonWorld::leave(Id id) {
    const auto share = member(id).share;
    share->second.bullets -= std::erase_if(bullets_, [id](const Bullet& each) { return each.shooter == id; });
    if (--share->second.players == 0) shares_.erase(share);
    std::erase_if(players_, [id](const Member& each) { return each.id == id; });
    broadcastToAll(news("playerLeft", id).finish());
}

JsonWorld::Member& JsonWorld::member(Id id) {
    return *std::partition_point(players_.begin(), players_.end(), [id](const Member& each) { return each.id < id; });
}

void JsonWorld::receive(Id id, const JsonRequest& request, double now) {
    Member& from = member(id);
    switch (request.kind) {
    case JsonRequest::Kind::Refused: return sendError(*from.connection, request.text);
    case JsonRequest::Kind::Move: return move(from, request.at, now);
    case JsonRequest::Kind::Chat:
    case JsonRequest::Kind::NameChange: return speak(from, request, now);
    case JsonRequest::Kind::Shoot: return shoot(from, request, now);
    }
}

void JsonWorld::move(Member& from, Point to, double now) {
    from.at = inWorld(to);
    from.unannounced = true;
    if (canBroadcast(from, now) && from.moves.spend(1, now)) announceMove(from, now);
    if (from.at != to) sendError(*from.connection, outOfWorld);
}

void JsonWorld::announceMove(Member& mover, double now) {
    if (!std::exchange(mover.unannounced, false)) return;
    broadcastFrom(mover, mover.moveMessage(), longestBacklog, now);
    mover.movedAt = serial_;
}

void JsonWorld::speak(Member& from, const JsonRequest& request, double now) {
    const bool isChat = request.kind == JsonRequest::Kind::Chat;
    const std::string text = plainText(request.text, isChat ? limit::chatLength : limit::nameLength);
    if (text.empty()) return sendError(*from.connection, isChat ? "\"message\" is blank" : "\"name\" is blank");
    if (!isChat && from.nameIsFixed) return sendError(*from.connection, "this player's name comes from its token");
    if (!from.words.spend(1, now)) return sendError(*from.connection, "more than 5 lines of chat or names a second");
    if (!canBroadcast(from, now)) return sendError(*from.connection, tooBusy);
    announceMove(from, now);
    if (isChat) {
        const std::string chat = news("chat", from.id).field("name", from.name).field("message", text).finish();
        return broadcastFrom(from, chat, longestBacklogForChat, now);
    }
    from.name = text;
    broadcastFrom(from, from.nameMessage(), longestBacklog, now);
    from.renamedAt = serial_;
}

void JsonWorld::shoot(Member& from, const JsonRequest& request, double now) {
    if (!from.shots.spend(1, now)) return sendError(*from.connection, "more than 20 shots a second");
    std::size_t& flying = from.share->second.bullets;
    if (!canBroadcast(from, now) || flying >= maxBulletsFromAddress || bullets_.size() >= maxBullets)
        return sendError(*from.connection, tooBusy);
    announceMove(from, now);
    const Point at = inWorld(request.at);
    bullets_.push_back({from.id, at, trig::direction(request.angle) * bulletSpeed, now});
    ++flying;
    JsonWriter shot = news("bulletFired", from.id);
    broadcastFrom(from, shot.field("x", at.x).field("y", at.y).field("angle", request.angle).finish(), longestBacklog,
                  now);
    if (at != request.at) sendError(*from.connection, outOfWorld);
}

void JsonWorld::advance(double now) {
    copies_ = 0;
    for (Member& each : players_) {
        each.backlog = each.connection->backlog();
        if (each.missedFrom != 0 && each.backlog <= longestBacklog / 2 && copies_ < maxCopiesInTick / 2) catchUp(each);
    }
    moveBullets(now);
    // Starting where the last tick left off gives each waiting move its turn.
    const std::size_t first = turn_;
    for (std::size_t i = 0; i < players_.size(); ++i) {
        const std::size_t index = (first + i) % players_.size();
        Member& each = players_[index];
        if (!(each.unannounced || each.hitsToTell > 0) || !canBroadcast(each, now)) continue;
        announceMove(each, now);
        announceHits(each, now);
        turn_ = index + 1;
    }
}

void JsonWorld::announceHits(Member& shooter, double now) {
    // Pages may count these messages, so each hit is sent separately while the budget allows.
    for (; shooter.hitsToTell > 0 && canBroadcast(shooter, now); --shooter.hitsToTell) {
        shooter.score += hitPoints;
        broadcastFrom(shooter, shooter.scoreMessage(), longestBacklog, now);
        shooter.scoredAt = serial_;
    }
}

void JsonWorld::catchUp(Member& reader) {
    const Serial since = std::exchange(reader.missedFrom, 0);
    for (const Member& each : players_) {
        if (each.movedAt >= since) reader.connection->send(each.moveMessage());
        if (each.renamedAt >= since) reader.connection->send(each.nameMessage());
        if (each.scoredAt >= since) reader.connection->send(each.scoreMessage());
    }
    constexpr std::size_t copiesInWriting = 16; // what it costs to write a message afresh
    copies_ += players_.size() * copiesInWriting;
}

void JsonWorld::moveBullets(double now) {
    if (bullets_.empty()) return;
    targets_.clear();
    for (const Member& each : players_) targets_.push_back({each.at, each.id});
    std::sort(targets_.begin(), targets_.end(), [](const Target& a, const Target& b) { return a.at.x < b.at.x; });
    std::size_t flying = 0;
    for (Bullet& bullet : bullets_) {
        if (fly(bullet, now))
            bullets_[flying++] = bullet;
        else
            --member(bullet.shooter).share->second.bullets;
    }
    bullets_.resize(flying);
    freeSpareCapacity(bullets_);
}

bool JsonWorld::fly(Bullet& bullet, double now) {
    const Point from = bullet.at;
    const Point step = bullet.velocity * (now - std::exchange(bullet.time, now));
    const Point to = bullet.at = from + step;

    const auto isLeft = [&](const Target& each) { return each.at.x + playerSide < std::min(from.x, to.x); };
    for (auto each = std::partition_point(targets_.begin(), targets_.end(), isLeft);
         each != targets_.end() && each->at.x <= std::max(from.x, to.x); ++each) {
        if (each->at.y > std::max(from.y, to.y) || each->at.y + playerSide < std::min(from.y, to.y)) continue;
        if (each->id == bullet.shooter || !crosses(from, step, each->at)) continue;
        ++member(bullet.shooter).hitsToTell;
        return false;
    }
    return std::min(to.x, to.y) >= 0 && std::max(to.x, to.y) <= side + playerSide;
}

bool JsonWorld::canBroadcast(const Member& from, double now) const {
    return copies_ < maxCopiesInTick && !from.share->first->jsonBytes.isOverspent(now);
}

void JsonWorld::broadcastFrom(const Member& from, std::string_view message, std::size_t backlog, double now) {
    from.share->first->jsonBytes.spend(static_cast<double>(message.size()), now);
    copies_ += players_.size();
    ++serial_;
    for (Member& each : players_) {
        if (each.backlog <= backlog)
            each.connection->send(message);
        else if (each.missedFrom == 0)
            each.missedFrom = serial_;
    }
}

void JsonWorld::broadcastToAll(std::string_view message) {
    for (const Member& each : players_) each.connection->send(message);
}

} // namespace limner::net
