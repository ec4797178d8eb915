#include "desk.hpp"

#include "host/lobby.hpp"
#include "packets.hpp"
#include "words.hpp"

namespace limner::net {

void Desk::opened(Line& line, const Pass& pass, double now) {
    visits_[&line] = {{.address = pass.address, .origin = pass.origin}, now, nullptr};
}

void Desk::received(Line& line, std::string_view message, double /*now*/) {
    Visit& visit = visits_.at(&line);
    Inquiry inquiry;
    if (visit.reply || !decode(message, inquiry)) return dismiss(line, Farewell::Broken, "that inquiry is malformed");
    if (inquiry.version != protocolVersion) return dismiss(line, Farewell::Version, versionsDiffer(inquiry.version));

    visit.reply = std::make_shared<Reply>();
    const auto answer = [reply = visit.reply](const auto& packet) {
        const std::scoped_lock lock(reply->mutex);
        encode(packet, reply->packet);
    };
    if (inquiry.listsRooms) {
        return matchmaker_.list(inquiry.request.game, visit.asker.address, [answer](RoomsAnswer listed) {
            listed.rooms.resize(std::min(listed.rooms.size(), most::listedRooms));
            answer(listed);
        });
    }
    try {
        if (signIn_.needsToken()) visit.asker.identity = signIn_.identify(inquiry.credential);
    } catch (const Error& error) {
        return answer(MatchAnswer{401, error.what()});
    }
    matchmaker_.match(std::move(inquiry.request), visit.asker, answer);
}

void Desk::closed(Line& line, Farewell /*code*/, double /*now*/) {
    visits_.erase(&line);
}

void Desk::dismiss(Line& line, Farewell code, std::string_view reason) {
    visits_.erase(&line);
    line.close(code, reason);
}

void Desk::advance(double now) {
    for (auto next = visits_.begin(); next != visits_.end();) {
        const auto& [line, visit] = *next++;
        if (!visit.reply) {
            if (now - visit.since > Lobby::helloTime)
                dismiss(*line, Farewell::TryLater, "no inquiry came in 5 seconds");
        } else if (const std::string packet = visit.reply->take(); !packet.empty()) {
            line->send(packet);
            dismiss(*line, Farewell::Leaving, "");
        }
    }
}

} // namespace limner::net
