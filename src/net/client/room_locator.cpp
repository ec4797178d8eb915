#include "client/room_locator.hpp"

#include "escapes.hpp"
#include "packets.hpp"
#include "strings.hpp"

#include <algorithm>
#include <utility>

namespace limner::net {
namespace {

/// Adds ws: to a bare host, and changes http: or https: to ws: or wss:.
std::string withScheme(std::string_view server) {
    server = trimmed(server);
    if (server.starts_with("http://") || server.starts_with("https://"))
        return std::string("ws").append(server.substr(4));
    return std::string(server.find("://") == std::string_view::npos ? "ws://" : "").append(server);
}

/// Removes any query, trailing slash and /play.
std::string baseOf(std::string url) {
    url.resize(std::min(url.find('?'), url.size()));
    if (url.ends_with('/')) url.pop_back();
    if (url.ends_with("/play") && !url.ends_with("//play")) url.resize(url.size() - 5);
    return url;
}

bool isSecure(std::string_view url) {
    return equalsIgnoreCase(url.substr(0, 4), "wss:");
}

std::string withoutSeat(const std::string& url) {
    return url.substr(0, url.find("&seat="));
}

} // namespace

RoomLocator::RoomLocator(const ClientOptions& options, std::string_view home)
    : hasServer_(!options.server.empty() || !home.empty()), game_(options.game) {
    const std::string server = withScheme(options.server.empty() ? home : options.server);
    servers_.push_back(baseOf(server));
    // Asked to resume, a matchmaker gives the room's address, and holds no seat.
    if (options.match) request_ = {options.game, *options.match, options.spectates ? options.match->room : ""};
    // An address that a matchmaker gave is used as it is.
    if (server.find("/play?") != std::string::npos) {
        url_ = server;
    } else if (!request_) {
        room_ = options.room;
        url_ = servers_[0] + "/play" + (room_.empty() ? "" : "?room=") + percentEncoded(room_, "");
    }

    firstRequest_ = withoutSeat(url_);
    if (!request_) return;
    MatchQuery query{.request = *request_};
    query.request.match.rating.reset(); // it may change from one load to the next
    encode(query, firstRequest_);
}

std::optional<MatchRequest> RoomLocator::matchRequest() const {
    if (!request_ || !(url_.empty() || failures_ % 3 == 2)) return std::nullopt;
    MatchRequest request = *request_;
    if (!url_.empty()) request.resume = room_;
    return request;
}

std::string RoomLocator::takeUrl() {
    return std::exchange(url_, withoutSeat(url_));
}

bool RoomLocator::answered(const MatchAnswer& answer) {
    const auto isSafe = [this](const std::string& url) { return isSecure(url) || !isSecure(servers_[0]); };
    if (!isSafe(answer.url)) return false;
    seated_ = seated_ && answer.room == room_;
    url_ = answer.url;
    room_ = answer.room;
    if (!seated_ || !answer.code.empty()) code_ = answer.code;
    failures_ = 0;

    const std::string answering = servers_[asked_];
    servers_.resize(1);
    asked_ = answering == servers_[0] ? 0 : 1;
    if (asked_ == 1) servers_.push_back(answering);
    for (const std::string& other : answer.servers)
        if (isSafe(other) && std::find(servers_.begin(), servers_.end(), other) == servers_.end())
            servers_.push_back(other);
    return true;
}

void RoomLocator::welcomed() {
    seated_ = true;
    failures_ = 0;
    // The player who opened a private room returns to it by its code, as the others do.
    if (request_ && !code_.empty()) request_->match = {.code = code_};
}

void RoomLocator::failed(bool wasAsking) {
    if (wasAsking) asked_ = (asked_ + 1) % servers_.size();
    // Each server is asked in turn, and only then is the room tried again.
    if (!wasAsking || asked_ == 0) ++failures_;
    if (request_ && !seated_) url_.clear();
}

bool RoomLocator::unseated() {
    seated_ = false;
    return request_.has_value();
}

bool RoomLocator::asksFor(const Route& route) const {
    if (route.server != servers_[0] || route.game != game_) return false;
    if (route.request == firstRequest_) return true;
    if (!request_) return false;
    // A game may put the code or the id of the room that it was given in its page's address.
    const Match& match = request_->match;
    return match.code.empty() ? !match.room.empty() && match.room == route.room
                              : equalsIgnoreCase(match.code, route.code);
}

void RoomLocator::returnTo(const Route& route) {
    url_ = route.url;
    room_ = route.room;
    code_ = route.code;
    welcomed();
}

} // namespace limner::net
