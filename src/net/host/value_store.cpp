#include "host/value_store.hpp"

#include "protocol.hpp"
#include "strings.hpp"

namespace limner::net {

const ValueStore::Value* ValueStore::find(std::string_view key) const {
    const auto found = values_.find(key);
    return found == values_.end() ? nullptr : &found->second;
}

std::string_view ValueStore::text(std::string_view key) const {
    const Value* value = find(key);
    return value ? std::string_view(value->text) : std::string_view();
}

std::string ValueStore::set(const std::string& key, std::string_view text, const AccountPtr& author) {
    if (text.empty()) {
        remove(key);
        return {};
    }

    const Value* old = find(key);
    const auto fits = [&](Usage usage, bool hasOld, std::size_t shares) {
        if (hasOld) usage = {usage.count - 1, usage.bytes - old->text.size()};
        return usage.count < shares * limit::values && usage.bytes + text.size() <= shares * limit::valueBytes;
    };
    const auto own = byAuthor_.find(author.get());
    const auto refusal = [&](const char* why) { return "the value " + inQuotes(key) + " was not set: " + why; };
    if (own != byAuthor_.end() && !fits(own->second, old && old->author == author, 1))
        return refusal(author ? "a room holds 1,024 values, of 1 MB in all, from one address"
                              : "a room may set 1,024 values, of 1 MB in all");
    if (!fits(total_, old != nullptr, 2)) return refusal("a room holds 2,048 values, of 2 MB in all");
    constexpr std::size_t overhead = 256; // the key, and the map's node
    if (author && !author->memory.hasRoomFor(overhead + text.size()))
        return refusal("this address is using too much of the server's memory");

    remove(key);
    for (Usage* usage : {&byAuthor_[author.get()], &total_}) *usage = {usage->count + 1, usage->bytes + text.size()};
    values_.emplace(key, Value{std::string(text), author,
                               author ? author->charge(&Account::memory, overhead + text.size()) : Charge()});
    return {};
}

void ValueStore::remove(const std::string& key) {
    const auto node = values_.extract(key);
    if (!node) return;
    const auto& [text, author, charge] = node.mapped();
    Usage& own = byAuthor_[author.get()];
    for (Usage* usage : {&own, &total_}) *usage = {usage->count - 1, usage->bytes - text.size()};
    if (own.count == 0) byAuthor_.erase(author.get());
}

} // namespace limner::net
