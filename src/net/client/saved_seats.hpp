#pragma once

#include "client/network.hpp"
#include "client/room_locator.hpp"
#include "packets.hpp"
#include "wire.hpp"

#include <algorithm>
#include <vector>

namespace limner::net {

/// What a client leaves in its tab's storage when its page unloads. It never holds a JWT.
struct SavedSeat {
    RoomLocator::Route route;
    std::string token; ///< Empty if the client had no seat.
    std::uint32_t attempts = 0;
    std::string guestKey;
    std::string name;
    std::string givenName; ///< The name in the client's options, before any rename().
    double date = 0;
};

/// The seats in a tab's storage, oldest first. A seat is stored only while no page is using it, so a duplicated tab,
/// which gets a copy of the storage, finds none and joins as a new player.
class SavedSeats {
public:
    explicit SavedSeats(Tab& tab) : tab_(tab) {
        const std::string bytes = tab.read();
        Reader reader(bytes);
        while (reader.left() > 0 && seats_.size() < maxSeats) transfer(reader, seats_.emplace_back());
        if (!reader.finished()) seats_.clear();
    }

    void add(SavedSeat seat) {
        if (seats_.size() == maxSeats) seats_.erase(seats_.begin());
        seats_.push_back(std::move(seat));
        write();
    }

    /// Removes and returns the first seat in the room that the locator asks for. Clients are saved in the order that
    /// they were made, so two with the same options each get their own.
    std::optional<SavedSeat> take(const RoomLocator& locator) {
        const auto found = std::find_if(seats_.begin(), seats_.end(),
                                        [&](const SavedSeat& seat) { return locator.asksFor(seat.route); });
        if (found == seats_.end()) return std::nullopt;
        SavedSeat seat = std::move(*found);
        seats_.erase(found);
        write();
        return seat;
    }

private:
    static constexpr std::size_t maxSeats = 64;
    static constexpr std::uint32_t formatVersion = 1;

    template <class Stream>
    static void transfer(Stream& s, SavedSeat& seat) {
        std::uint32_t version = formatVersion;
        s.varint(version);
        s.require(version == formatVersion);
        RoomLocator::Route& route = seat.route;
        for (std::string* text : {&route.server, &route.game, &route.request, &route.url, &route.room, &route.code,
                                  &seat.name, &seat.givenName})
            s.bytes(*text, limit::text);
        s.bytes(seat.token, tokenSize);
        s.bytes(seat.guestKey, limit::credential);
        s.varint(seat.attempts);
        s.number(seat.date);
    }

    void write() {
        std::string bytes;
        Writer writer(bytes);
        for (SavedSeat& seat : seats_) transfer(writer, seat);
        tab_.write(bytes);
    }

    Tab& tab_;
    std::vector<SavedSeat> seats_;
};

} // namespace limner::net
