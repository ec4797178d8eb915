#pragma once

#include "entity_state.hpp"
#include "wire.hpp"

#include <utility>

// A cast travels as its changes from the one before, in either direction.
namespace limner::net {

/// What a receiver needs to get from one figure to the next: nothing, if it has only gone on by its step. A new actor
/// changes from an empty EntityState.
void encodeChange(const EntityState& before, const EntityState& now, std::string& to);

/// An even tag is twice the mask of a change to the next known actor. An odd one is one of these, and eight times a
/// count.
enum DeltaOp : std::uint8_t { Skip = 1, Remove = 3, Add = 5 };

/// Goes through the actors that the receiver knows, and the new ones among them, in the order of their ids.
class DeltaWriter {
public:
    explicit DeltaWriter(std::string& out) : writer_(out) {}

    /// `change` is from encodeChange().
    void kept(EntityId id, std::string_view change) {
        last_ = id;
        if (change.empty()) {
            ++unchanged_;
            return;
        }
        skip();
        writer_.rest(change);
    }
    void added(EntityId id, std::string_view change);
    void removed(EntityId id);

private:
    void skip() {
        if (unchanged_ > 0) writer_.whole((std::exchange(unchanged_, 0) - 1) * 8 + DeltaOp::Skip);
    }

    Writer writer_;
    EntityId last_ = 0;
    std::uint64_t unchanged_ = 0;
};

void encodeDelta(const EntityList& before, const EntityList& now, std::string& to);
/// False if the bytes make no sense, or come to more than `most` actors.
bool decodeDelta(std::string_view bytes, const EntityList& before, EntityList& now, std::size_t most);

/// Walks two lists that are in the order of their ids, calling `visit(old, now)` once for each id. One of the two
/// pointers is null if its list lacks it.
template <class Before, class Now, class Visit>
void forEachOfBoth(Before& before, Now& now, Visit visit) {
    auto old = before.begin();
    for (auto& each : now) {
        for (; old != before.end() && old->id < each.id; ++old) visit(&*old, decltype(&each){});
        visit(old != before.end() && old->id == each.id ? &*old++ : nullptr, &each);
    }
    for (; old != before.end(); ++old) visit(&*old, decltype(&*now.begin()){});
}

} // namespace limner::net
