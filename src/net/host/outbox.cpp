#include "host/outbox.hpp"

#include "host/spare_capacity.hpp"

namespace limner::net {
namespace {

// In bytes. docs/fairness.md states them.
/// What each address may always have waiting for a player,
constexpr std::size_t assuredShare = 64 << 10;
/// and what it may have while memory is ample. That is enough for all of its values, with their keys.
constexpr std::size_t largestShare = 1280 << 10;
/// A player who is further behind with the room's letters, and those that it has been sent, loses its seat.
constexpr std::size_t mostUnconfirmed = 4 << 20;
/// The memory that a run or an owed key takes, roughly.
constexpr std::size_t recordSize = 128;

} // namespace

Outbox::Outbox(AccountPtr owner) : owner_(std::move(owner)) {
    if (owner_) charge_ = owner_->charge(&Account::memory);
}

bool Outbox::tryPost(std::string_view letters, const AccountPtr& sender) {
    if (!sender || sender == owner_ || unsent() + letters.size() <= assuredShare) {
        post(letters);
        return true;
    }

    // A run counts against its sender's share too, or tiny letters could take far more memory than their bytes.
    forgetSentRuns();
    const bool extendsRun = !runs_.empty() && runs_.back().sender == sender && runs_.back().end == everPosted() &&
                            runs_.back().size < assuredShare / 8;
    const std::size_t cost = letters.size() + (extendsRun ? 0 : recordSize);
    const auto found = bytesFrom_.find(sender.get());
    const std::size_t share = cost + (found == bytesFrom_.end() ? 0 : found->second);
    const bool isAmple = bytesFromOthers_ < mostUnconfirmed && owner_->memory.isAmple();
    if (share > (isAmple ? largestShare : assuredShare)) return false;

    post(letters);
    if (!extendsRun) runs_.push_back({0, 0, sender});
    runs_.back().end = everPosted();
    runs_.back().size += letters.size();
    bytesFrom_[sender.get()] = share;
    bytesFromOthers_ += letters.size();
    return true;
}

void Outbox::forgetSentRuns() {
    for (; !runs_.empty() && runs_.front().end <= everSent(); runs_.pop_front()) {
        const Run& run = runs_.front();
        bytesFromOthers_ -= run.size;
        if ((bytesFrom_[run.sender.get()] -= run.size + recordSize) == 0) bytesFrom_.erase(run.sender.get());
    }
    if (runs_.empty()) isDropping_ = false;
}

void Outbox::enqueue(std::string_view letters, const AccountPtr& sender) {
    if (tryPost(letters, sender) || std::exchange(isDropping_, true)) return;
    std::string notice;
    encode(Letter{.kind = Letter::Notice,
                  .text = "some messages were dropped: one address sent far more than this client could take"},
           notice);
    post(notice);
}

void Outbox::enqueueValue(const Letter& value, std::string_view encoded, bool wasSet, const AccountPtr& sender) {
    // A key that comes and goes before the client has heard of it is forgotten, which bounds how many are owed.
    if (tryPost(encoded, sender) || (!laterValues_.try_emplace(value.name, wasSet).first->second && value.text.empty()))
        laterValues_.erase(value.name);
}

void Outbox::oweAll(const ValueStore& values) {
    for (auto each = values.all().rbegin(); each != values.all().rend(); ++each) firstValues_.push_back(each->first);
    payOwed(values);
}

bool Outbox::tryPostValue(const std::string& key, const ValueStore& values) {
    const ValueStore::Value* value = values.find(key);
    std::string encoded;
    encode(Letter{Letter::Value, 0, key, value ? value->text : ""}, encoded);
    return tryPost(encoded, value ? value->author : nullptr);
}

void Outbox::payOwed(const ValueStore& values) {
    for (; !firstValues_.empty() && tryPostValue(firstValues_.back(), values); firstValues_.pop_back())
        laterValues_.erase(firstValues_.back());
    freeSpareCapacity(firstValues_);
    while (!laterValues_.empty() && tryPostValue(laterValues_.begin()->first, values))
        laterValues_.erase(laterValues_.begin());
}

const char* Outbox::settle() {
    forgetSentRuns();
    if (held() > mostUnconfirmed + bytesFromOthers_) return "this client is 4 MB of messages behind";
    const std::size_t records = runs_.size() + firstValues_.size() + laterValues_.size();
    if (!charge_.setBytes(stored() + records * recordSize)) return "this address has too many unread messages";
    return nullptr;
}

} // namespace limner::net
