#include "scene.hpp"

#include "component_access.hpp"

namespace limner {

Scene::~Scene() {
    log_ = nullptr;
    for (Component* c : places_)
        if (c) remove(*c);
}

std::uint32_t* Scene::placeOf(Component& c) const {
    if (c.scene_ == this) return &c.place_;
    if (c.extras_)
        for (Seat& seat : c.extras_->moreSeats)
            if (seat.scene == this) return &seat.place;
    return nullptr;
}

void Scene::add(Component& c) {
    if (placeOf(c)) return;
    if (c.scene_ && &c.scene_->world_ != &world_) removeFromAll(c);

    const auto place = static_cast<std::uint32_t>(places_.size());
    places_.push_back(&c);
    if (c.scene_) {
        c.extras().moreSeats.push_back({this, place});
        return log(place);
    }
    c.scene_ = this;
    c.place_ = place;
    c.marks_.destroyed = false;
    c.jumped();
}

void Scene::remove(Component& c) {
    const std::uint32_t* place = placeOf(c);
    if (!place) return;
    places_[*place] = nullptr;
    ++holes_;
    log(*place);

    if (!c.extras_ || c.extras_->moreSeats.empty()) {
        c.scene_ = nullptr;
        return;
    }
    std::vector<Seat>& seats = c.extras_->moreSeats;
    if (c.scene_ == this) {
        c.scene_ = seats.back().scene;
        c.place_ = seats.back().place;
    }
    std::erase_if(seats, [&](const Seat& seat) { return seat.scene == this || seat.scene == c.scene_; });
}

void Scene::sweep() {
    std::size_t kept = 0;
    for (std::size_t place = 0; place < places_.size(); ++place)
        if (Component* c = places_[place]) moveDown(*c, place, kept++);
    truncate(kept);
}

void Scene::truncate(std::size_t size) {
    holes_ -= places_.size() - size;
    places_.resize(size);
}

void Scene::noteChange(const Component& c) {
    if (c.scene_) c.scene_->log(c.place_);
    if (c.extras_)
        for (const Seat& seat : c.extras_->moreSeats) seat.scene->log(seat.place);
}

void Scene::removeFromAll(Component& c) {
    while (c.scene_) c.scene_->remove(c);
}

void Scene::relocate(Component& c) {
    if (c.scene_) c.scene_->places_[c.place_] = &c;
    if (c.extras_)
        for (const Seat& seat : c.extras_->moreSeats) seat.scene->places_[seat.place] = &c;
}

} // namespace limner
