#pragma once

#include "host/value_store.hpp"
#include "reliable_channel.hpp"

#include <deque>
#include <map>
#include <vector>

namespace limner::net {

/// The reliable messages for one player, queued fairly. A few go straight into the stream. The rest wait in a queue for
/// each sender's address, and are sent in order of arrival, except that an address with a long queue goes last. Once a
/// queue is full, its messages are dropped and its values are deferred. So a flood can neither evict the player nor
/// delay other senders. A `sender` is null for the room itself.
class Outbox : public ReliableChannel {
public:
    /// The memory is charged to `owner`, the player's address. A bot has none.
    explicit Outbox(AccountPtr owner);

    /// Queues an encoded message that must arrive.
    void enqueue(std::string_view message, const AccountPtr& sender);
    /// Queues an encoded message, or drops it and tells the player so.
    void enqueueDroppable(std::string_view message, const AccountPtr& sender);
    /// Queues the encoded message that sets a key, or else notes that the key's value is to be sent later.
    void enqueueValue(const ReliableMessage& value, std::string_view message, bool wasSet, const AccountPtr& sender);
    /// Sends all the values next, to a client that has none. Each is copied only when its turn comes.
    void enqueueAll(const ValueStore& values);

    /// Moves messages into the stream until it has `bytes` unsent.
    void fill(std::size_t bytes, const ValueStore& values);
    /// A new connection is behind until it has been sent all that is waiting now.
    void markCatchUp();
    bool isBehind() const;

    /// Charges the memory in use. Returns the reason to evict the player if too much is unread, or else null.
    const char* updateCharge();

private:
    struct Item {
        std::uint64_t serial;
        std::string message;
    };
    struct Queue {
        std::deque<Item> items;
        std::size_t bytes = 0;

        std::size_t memory() const;
    };
    using Queues = std::map<AccountPtr, Queue>; // null stands for the room and the player's own address

    bool hasRoomFor(std::size_t size, const AccountPtr& sender) const;
    Queues::iterator nextQueue();
    void postNext(const ValueStore& values);
    void postCurrent(const std::string& key, const ValueStore& values);

    AccountPtr owner_;
    Charge charge_;
    Queues queues_;
    std::size_t queuedMemory_ = 0;
    std::uint64_t lastSerial_ = 0;
    std::uint64_t newestPosted_ = 0; // an item with a lower serial has been overtaken
    bool isDropping_ = false;

    std::vector<std::string> firstValues_;    // keys, the next last
    std::map<std::string, bool> laterValues_; // keys, and whether the client may have a value for each

    std::uint64_t catchUpSerial_ = 0;
    std::uint64_t catchUpEnd_ = 0; // a place in the stream
};

} // namespace limner::net
