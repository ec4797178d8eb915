#pragma once

#include "host/value_store.hpp"
#include "mailbox.hpp"

#include <list>
#include <map>
#include <vector>

namespace limner::net {

/// The letters that a room has for one player. Each other address may fill only its own share of the queue. Past that
/// its messages are dropped and its values are put off, so a flood can neither evict the player nor crowd out anybody
/// else's letters. A `sender` is null for the room itself.
class Outbox : public Mailbox {
public:
    /// The queue's memory is charged to `owner`, the player's address. A bot has none.
    explicit Outbox(AccountPtr owner);

    /// Queues encoded letters, or drops them and tells the player so.
    void enqueue(std::string_view letters, const AccountPtr& sender);
    /// Queues the encoded letter that sets a key, or else notes that the key's value is to be sent later.
    void enqueueValue(const Letter& value, std::string_view encoded, bool wasSet, const AccountPtr& sender);
    /// Notes that all of these are to be sent, to a client that has none.
    void oweAll(const ValueStore& values);
    /// Queues the values that are owed, as far as there is room.
    void payOwed(const ValueStore& values);
    /// Whether some of the values of oweAll() are still to be queued.
    bool owesFirstValues() const { return !firstValues_.empty(); }

    /// Brings the charge up to date. Returns why the player must go, if it is too far behind, or else null.
    const char* settle();

private:
    /// Unsent bytes of one sender's, which end at that place in the stream.
    struct Run {
        std::uint64_t end;
        std::size_t size;
        AccountPtr sender;
    };

    bool tryPost(std::string_view letters, const AccountPtr& sender);
    bool tryPostValue(const std::string& key, const ValueStore& values);
    void forgetSentRuns();

    AccountPtr owner_;
    Charge charge_;
    // Only a queue that is long keeps these.
    std::list<Run> runs_;
    std::map<const Account*, std::size_t> bytesFrom_;
    std::size_t bytesFromOthers_ = 0;
    bool isDropping_ = false;

    std::vector<std::string> firstValues_;    // keys, the next last
    std::map<std::string, bool> laterValues_; // keys, and whether the client may have a value for each
};

} // namespace limner::net
