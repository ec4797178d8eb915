#include "host/outbox.hpp"

#include "host/spare_capacity.hpp"

namespace limner::net {
namespace {

// In bytes. docs/fairness.md states them.
/// An address may always have a short queue, which keeps its place in the order,
constexpr std::size_t shortQueue = 64 << 10;
/// and one this long while memory is ample.
constexpr std::size_t longestQueue = 2 << 20;
/// A player loses its seat if its unconfirmed and waiting messages from the room pass this size.
constexpr std::size_t maxUnconfirmed = 4 << 20;
/// The approximate memory overhead of a queued message, and of a key.
constexpr std::size_t itemMemory = 64;
constexpr std::size_t keyMemory = 128;

bool isSupersededValue(std::string_view encoded, const ValueStore& values) {
    ReliableMessage message;
    if (!takeMessage(encoded, message) || message.kind != ReliableMessage::Value) return false;
    return values.text(message.name) != message.text;
}

} // namespace

std::size_t Outbox::Queue::memory() const {
    return bytes + items.size() * itemMemory;
}

Outbox::Outbox(AccountPtr owner) : owner_(std::move(owner)) {
    if (owner_) charge_ = owner_->charge(&Account::memory);
}

void Outbox::enqueue(std::string_view message, const AccountPtr& sender) {
    if (queues_.empty() && firstValues_.empty() && unsent() + message.size() <= shortQueue) return post(message);
    Queue& queue = queues_[sender == owner_ ? nullptr : sender];
    queue.items.push_back({++lastSerial_, std::string(message)});
    queue.bytes += message.size();
    queuedMemory_ += message.size() + itemMemory;
}

bool Outbox::hasRoomFor(std::size_t size, const AccountPtr& sender) const {
    const auto queue = sender ? queues_.find(sender) : queues_.end();
    if (queue == queues_.end()) return true;
    const bool isAmple = queuedMemory_ < 2 * longestQueue && owner_->memory.isAmple();
    return queue->second.memory() + size <= (isAmple ? longestQueue : shortQueue);
}

void Outbox::enqueueDroppable(std::string_view message, const AccountPtr& sender) {
    if (hasRoomFor(message.size(), sender)) return enqueue(message, sender);
    if (std::exchange(isDropping_, true)) return;
    std::string notice;
    encode(ReliableMessage{.kind = ReliableMessage::Notice,
                           .text = "some messages were dropped: one address sent far more than this client could take"},
           notice);
    enqueue(notice, nullptr);
}

void Outbox::enqueueValue(const ReliableMessage& value, std::string_view message, bool wasSet,
                          const AccountPtr& sender) {
    if (hasRoomFor(message.size(), sender)) {
        laterValues_.erase(value.name);
        return enqueue(message, sender);
    }
    // A key that is set and removed before the client hears of it is forgotten, which bounds the deferred keys.
    const bool isKnown = laterValues_.try_emplace(value.name, wasSet).first->second;
    if (!isKnown && value.text.empty()) laterValues_.erase(value.name);
}

void Outbox::enqueueAll(const ValueStore& values) {
    for (auto each = values.all().rbegin(); each != values.all().rend(); ++each) firstValues_.push_back(each->first);
}

void Outbox::fill(std::size_t bytes, const ValueStore& values) {
    while (unsent() < bytes) {
        if (!firstValues_.empty()) {
            postCurrent(firstValues_.back(), values);
            firstValues_.pop_back();
            freeSpareCapacity(firstValues_);
            catchUpEnd_ = everPosted();
        } else if (!queues_.empty()) {
            postNext(values);
        } else if (!laterValues_.empty()) {
            postCurrent(laterValues_.extract(laterValues_.begin()).key(), values);
        } else {
            isDropping_ = false;
            return;
        }
    }
}

Outbox::Queues::iterator Outbox::nextQueue() {
    const auto rank = [](const Queues::value_type& each) {
        const auto& [sender, queue] = each;
        return std::pair(sender && queue.memory() > shortQueue, queue.items.front().serial);
    };
    return std::min_element(queues_.begin(), queues_.end(),
                            [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
}

void Outbox::postNext(const ValueStore& values) {
    const auto next = nextQueue();
    Queue& queue = next->second;
    const auto& [serial, message] = queue.items.front();
    // A value that has been overtaken must not undo a newer one.
    if (serial > newestPosted_ || !isSupersededValue(message, values)) post(message);
    newestPosted_ = std::max(newestPosted_, serial);
    if (serial <= catchUpSerial_) catchUpEnd_ = everPosted();

    queue.bytes -= message.size();
    queuedMemory_ -= message.size() + itemMemory;
    queue.items.pop_front();
    if (queue.items.empty()) queues_.erase(next);
}

void Outbox::postCurrent(const std::string& key, const ValueStore& values) {
    std::string message;
    encode(ReliableMessage{ReliableMessage::Value, 0, key, std::string(values.text(key))}, message);
    post(message);
    newestPosted_ = lastSerial_;
}

void Outbox::markCatchUp() {
    catchUpSerial_ = lastSerial_;
    catchUpEnd_ = everPosted();
}

bool Outbox::isBehind() const {
    const auto hasCatchUp = [this](const auto& each) { return each.second.items.front().serial <= catchUpSerial_; };
    return everPosted() - unsent() < catchUpEnd_ || !firstValues_.empty() ||
           std::any_of(queues_.begin(), queues_.end(), hasCatchUp);
}

const char* Outbox::updateCharge() {
    const auto own = queues_.find(nullptr);
    if (held() + (own == queues_.end() ? 0 : own->second.bytes) > maxUnconfirmed)
        return "this client is 4 MB of messages behind";
    const std::size_t keys = firstValues_.size() + laterValues_.size();
    if (!charge_.setBytes(stored() + queuedMemory_ + keys * keyMemory))
        return "this address has too many unread messages";
    return nullptr;
}

} // namespace limner::net
