#pragma once

#include "storage_request.hpp"

#include <deque>
#include <functional>
#include <map>
#include <utility>
#include <vector>

namespace limner::net {

/// A room's requests for lasting data, from the game's call to its answer. Whoever runs the room carries them.
class StorageClient {
public:
    using OnResult = std::function<void(const StorageResult&)>;
    using Change = Storage::Change;
    struct Outgoing {
        std::uint64_t serial;
        StorageRequest request;
        std::string refusal; ///< If there is one, the request is to be answered with it, and not made.
    };

    /// With a `change`, the request is a Swap, whose text that makes. Requests for one value are made in order.
    void ask(StorageRequest request, OnResult done, Change change = {});
    bool hasOutgoing() const { return !outgoing_.empty(); }
    std::vector<Outgoing> takeOutgoing() { return std::exchange(outgoing_, {}); }
    /// Calls the game's code. An unknown serial is ignored.
    void answer(std::uint64_t serial, StorageResult result);
    bool isWaiting() const { return !waiting_.empty(); }

private:
    struct Call {
        StorageRequest request;
        OnResult done;
        Change change;
        int tries = 0;
    };
    using ValueName = std::pair<std::string, std::string>; // an identity and a key

    void send(Call call, std::string refusal = {});
    void start(Call call);
    bool swapAgain(Call& call, StorageResult& result);

    std::vector<Outgoing> outgoing_;
    std::map<std::uint64_t, Call> waiting_;
    std::map<ValueName, std::deque<Call>> behindUpdates_; // it has each value that is being updated
    std::size_t queued_ = 0;
    std::uint64_t lastSerial_ = 0;
};

} // namespace limner::net
