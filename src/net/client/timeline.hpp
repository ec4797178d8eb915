#pragma once

#include "client/ledger.hpp"
#include "figure.hpp"
#include "playout.hpp"

#include <deque>
#include <string_view>

namespace limner::net {

/// One actor as a tick shows it.
struct Sighting {
    ActorId id;
    const Figure& figure;
    Place place;
    bool isNew;
    FieldMask changed; ///< Since it was last shown. A new one has them all.

    bool jumped() const { return (changed >> field::Jumps & 1) != 0; }
    /// Writes its place, its angle, and the other fields that have changed. See Client::trustLooks.
    void dress(ComponentFields& fields, Shared& shared, bool trustLooks) const;
};

/// The latest snapshots, and the moment among them that is on screen. That runs steadily, just far enough behind for
/// the next snapshot to have come.
class Timeline {
public:
    class Audience {
    public:
        /// Called in each tick for each actor in sight.
        virtual void show(const Sighting& sighting) = 0;
        /// It has gone, or is out of sight.
        virtual void hide(ActorId id) = 0;

    protected:
        ~Audience() = default;
    };

    enum class Result : std::uint8_t { Added, Malformed, TooMany };

    /// Starts on a new connection. What is shown stays until that has news, unless the room is another.
    void restart(int roomRate, bool sameRoom);
    Result add(std::uint64_t tick, bool fresh, std::string_view actors);
    /// An actor that a client shares appears only once the ledger has that client, so a game always finds its owner.
    void advance(double seconds, Ledger& ledger, Audience& audience);

    /// The moment on screen, as an Input gives it.
    std::int32_t moment() const { return moment_; }
    /// How far that is behind the latest snapshot, in seconds.
    double delay() const;

private:
    struct Frame {
        std::uint64_t tick = 0;
        Cast cast;
    };

    void dropFrame();
    void show(const Frame& from, const Frame* to, double share, Ledger& ledger, Audience& audience);

    int roomRate_ = 60;
    std::deque<Frame> frames_;
    Playout playout_;
    std::int32_t moment_ = 0;
    Cast shown_;
    Cast showing_;       // memory for the next shown_
    Cast spare_;         // memory for the next frame
    bool stale_ = false; // what is shown is of another room
};

} // namespace limner::net
