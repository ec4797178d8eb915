#pragma once

#include "entity_state.hpp"
#include "wire.hpp"

#include <utility>

// Delta encoding of entity lists. Both snapshots and clients' uploads are sent as changes from the previous list.
namespace limner::net {

/// Encodes the change from one state to the next. It is empty if the entity has only moved by its step. A new entity
/// changes from an empty EntityState.
void encodeChange(const EntityState& before, const EntityState& now, std::string& to);

/// An even tag is twice the field mask of a change to the next known entity. An odd tag is one of these, to some of
/// which eight times a count is added. From SetField on, they edit the entity that was passed last.
enum DeltaOp : std::uint8_t {
    Skip = 1,
    Remove = 3,
    Add = 5,
    SetField = 7,
    AddField = 11,
    RemoveField = 19,
    SetClip = 27
};

/// Writes a delta. Call it for each known or new entity, in the order of their ids.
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
    /// The change is from an empty state or, if `isLikeLast`, from the entity before this one in the new list.
    void added(EntityId id, std::string_view change, bool isLikeLast = false);
    void removed(EntityId id);

private:
    void skip() {
        if (unchanged_ > 0) writer_.varint((std::exchange(unchanged_, 0) - 1) * 8 + DeltaOp::Skip);
    }

    Writer writer_;
    EntityId last_ = 0;
    std::uint64_t unchanged_ = 0;
};

void encodeDelta(const EntityList& before, const EntityList& now, std::string& to);
/// False if the bytes are malformed, or give more than `most` entities.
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
