#pragma once

#include "host/handshake.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// What passes on the pipes between a server and a Node process that runs its JavaScript rooms. Both are built from the
// same source, so this has no version. Each side sends a batch: its length in four bytes, lowest first, and then
// events. The server sends the next only when the worker has answered the last.
namespace limner::net {

struct WorkerEvent {
    enum class Kind : std::uint8_t {
        // From either side. `id` is a connection's.
        Packet,
        Close, ///< `number` is the code, and `text` the reason.
        // From the server.
        Time,    ///< `number` is the time in microseconds, for what follows. The worker advances after each batch.
        Open,    ///< `text` is a WorkerOpening.
        Backlog, ///< `number` is the connection's.
        Answer,  ///< `text` is the StorageResult for the request `id`.
        Replay,  ///< `text` is a recording to offer.
        Drain,
        Dismiss,
        Stop,
        // From the worker.
        Game,    ///< Its first batch has one for each game, with its name and its `number` of seats.
        Store,   ///< `text` is the StorageRequest `id`.
        Lock,    ///< The room of the ticket that came with connection `id` is locked if `number` is 1.
        Release, ///< That ticket has ended.
        Failure, ///< `text` is for the log.
        Count,   ///< `number` is the figure of Lobby::Stats at the index `id`.
    };

    Kind kind = Kind::Packet;
    std::uint64_t id = 0;
    std::uint64_t number = 0;
    std::string_view text{};

    void writeTo(std::string& bytes) const;
    /// Removes the next event from the bytes. False if there is none.
    bool take(std::string_view& bytes);
};

/// Starts a batch, in an empty string.
void beginBatch(std::string& bytes);
void endBatch(std::string& bytes);
/// The events of the first batch, if the bytes hold all of it.
std::optional<std::string_view> wholeBatchIn(std::string_view bytes);
inline constexpr std::size_t batchHeaderSize = 4;

/// What the server has learnt of a connection by its hello. The worker is never given a seat's secret or a key.
struct WorkerOpening {
    std::string room;
    std::uint64_t account = 0; ///< The same for the connections of one address.
    double scale = 1;          ///< Of that address's limits.
    Identity identity;
    std::string refusal; ///< Why the credential is refused, if it is.
    bool hasTicket = false;
    std::string ticketGame;
    std::string ticketMode;
    std::string ticketIdentity;
    int roomSize = 0;

    std::string encoded() const;
    static WorkerOpening decoded(std::string_view bytes);
};

} // namespace limner::net
