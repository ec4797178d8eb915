#include "scene.hpp"

#include "component_access.hpp"
#include "world_state.hpp"

#include <algorithm>

namespace limner {

Scene::Scene(World& world) : world_(world), serial_(world.internals().scenesMade++) {}

Scene::~Scene() {
    log_ = nullptr;
    for (Component* c : slots_)
        if (c) remove(*c);
}

std::vector<SceneSlot>::iterator Scene::placeAmong(std::vector<SceneSlot>& entries) const {
    return std::partition_point(entries.begin(), entries.end(),
                                [this](const SceneSlot& entry) { return entry.scene->serial_ < serial_; });
}

std::uint32_t* Scene::slotOf(Component& c) const {
    if (c.scene_ == this) return &c.slot_;
    if (!c.extras_) return nullptr;
    const auto entry = placeAmong(c.extras_->otherSlots);
    return entry != c.extras_->otherSlots.end() && entry->scene == this ? &entry->slot : nullptr;
}

void Scene::add(Component& c) {
    if (slotOf(c)) return;
    if (c.scene_ && &c.scene_->world_ != &world_) removeFromAll(c);

    const auto slot = static_cast<std::uint32_t>(slots_.size());
    slots_.push_back(&c);
    if (c.scene_) {
        std::vector<SceneSlot>& entries = c.extras().otherSlots;
        entries.insert(placeAmong(entries), {this, slot});
        return log(slot);
    }
    c.scene_ = this;
    c.slot_ = slot;
    c.flags_.destroyed = false;
    c.jumped();
}

void Scene::remove(Component& c) {
    const std::uint32_t* slot = slotOf(c);
    if (!slot) return;
    slots_[*slot] = nullptr;
    ++holes_;
    log(*slot);

    if (!c.extras_ || c.extras_->otherSlots.empty()) {
        c.scene_ = nullptr;
        return;
    }
    std::vector<SceneSlot>& entries = c.extras_->otherSlots;
    if (c.scene_ != this) {
        entries.erase(placeAmong(entries));
        return;
    }
    c.scene_ = entries.back().scene;
    c.slot_ = entries.back().slot;
    entries.pop_back();
}

void Scene::sweep() {
    std::size_t kept = 0;
    for (std::size_t slot = 0; slot < slots_.size(); ++slot)
        if (Component* c = slots_[slot]) moveDown(*c, slot, kept++);
    truncate(kept);
    firstRescripted_ = 0;
}

void Scene::truncate(std::size_t size) {
    holes_ -= slots_.size() - size;
    slots_.resize(size);
}

void Scene::logChange(const Component& c) {
    if (c.scene_) c.scene_->log(c.slot_);
    if (c.extras_)
        for (const SceneSlot& entry : c.extras_->otherSlots) entry.scene->log(entry.slot);
}

void Scene::noteRescripted(const Component& c) {
    const auto note = [](Scene& scene, std::size_t slot) {
        scene.firstRescripted_ = std::min(scene.firstRescripted_, slot);
    };
    if (c.scene_) note(*c.scene_, c.slot_);
    if (c.extras_)
        for (const SceneSlot& entry : c.extras_->otherSlots) note(*entry.scene, entry.slot);
}

void Scene::removeFromAll(Component& c) {
    while (c.scene_) c.scene_->remove(c);
}

void Scene::relocate(Component& c) {
    if (c.scene_) c.scene_->slots_[c.slot_] = &c;
    if (c.extras_)
        for (const SceneSlot& entry : c.extras_->otherSlots) entry.scene->slots_[entry.slot] = &c;
    noteRescripted(c); // it may now be of another type
}

} // namespace limner
