#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace limner::soak {

/// Each of these must happen, or the soak has shown nothing about it.
enum class Event : std::uint8_t {
    JoinByName,
    JoinByMatch,
    JoinInPrivate,
    Leave,
    Cut,
    ShortStall,
    LongStall,
    Delay,
    ResumeAfterCut,
    ResumeAfterSilence,
    ResumeWithScore,
    RawGarbage,
    HttpGarbage,
    GarbageAtPlay,
    GarbageAfterHello,
    GarbageAtGuide,
    GarbageAtMatch,
    Count,
};

struct EventLog {
    static constexpr std::array names{"joins by name",
                                      "joins by the matchmaker",
                                      "private rooms",
                                      "leaves",
                                      "cuts",
                                      "short stalls",
                                      "stalls that outlast a client",
                                      "delays",
                                      "resumes after a cut",
                                      "resumes after silence",
                                      "resumes with a score to check",
                                      "connections of raw garbage",
                                      "HTTP requests of garbage",
                                      "WebSockets of garbage at /play",
                                      "the same, after a hello",
                                      "WebSockets of garbage at /",
                                      "WebSockets of garbage at /match"};
    static_assert(names.size() == static_cast<std::size_t>(Event::Count));

    std::array<int, names.size()> counts{};

    void note(Event event) { ++counts[static_cast<std::size_t>(event)]; }
    bool hasAll() const { return std::count(counts.begin(), counts.end(), 0) == 0; }
};

} // namespace limner::soak
