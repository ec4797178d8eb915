#pragma once

#include <cmath>
#include <cstddef>
#include <optional>

// The matchmaker's numbers. Times are in seconds. docs/matchmaking.md and docs/cluster.md state them.
namespace limner::net::matching {

inline constexpr double holdTime = 15;
inline constexpr double promptTime = 5; ///< After this, a held seat yields in a room where somebody is waiting.
/// After an address lets a seat lapse, all its held seats yield for this long.
inline constexpr double lapseMemory = 60;
inline constexpr double heartbeatTime = 1; ///< Between a server's announcements.
inline constexpr double serverLife = 6;    ///< How long an announcement lasts.
inline constexpr double draftLife = 5;     ///< For the entry of a room that is never made.
inline constexpr double rebuildTime = 3;   ///< For every server to have listed its rooms again.
inline constexpr double ownerTime = 1.5;   ///< For a room's owner to answer.
inline constexpr double skipTime = 5;      ///< How long an owner that did not answer is skipped.
inline constexpr double bandPatience = 3;  ///< How long a request waits for a room's rating band to widen to it.
inline constexpr double requestLife = 6;

inline constexpr std::size_t maxWaiting = 10'000;
inline constexpr std::size_t maxHeld = 50'000;
inline constexpr std::size_t maxListed = 200;
inline constexpr int maxHeldByAddress = 120;
inline constexpr int firmHoldsByAddress = 2;    ///< Once it has more, they all yield.
inline constexpr int listedRoomsByAddress = 20; ///< Any more are surplus.
inline constexpr double maxRating = 1e9;

/// How long a room must have waited before it accepts that rating. 0 if either has no rating.
inline double waitFor(std::optional<double> rating, std::optional<double> room) {
    constexpr double band = 100;
    constexpr double widening = 50;
    return rating && room ? std::fmax(std::abs(*rating - *room) - band, 0) / widening : 0;
}

} // namespace limner::net::matching
