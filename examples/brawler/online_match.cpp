#include "online_match.hpp"

namespace brawler {

OnlineMatch::OnlineMatch(Display& display, SoundManager& sounds, const Controls& controls,
                         const net::ClientOptions& options)
    : display_(display), controls_(controls), map_(display.loadMap("foundry.ldtk")),
      sheet_(display.loadSheet("fighter.json")), fighters_(display), views_(display, fighters_, map_.bounds(), false),
      spectacle_(display, sounds, views_),
      hud_(display, {.anchor = ui::Anchor::Top, .offset = {0, -8}, .horizontal = true, .framed = true}),
      foot_(display, {.anchor = ui::Anchor::Bottom}), status_(foot_.label("")), client_(display, options) {
    hud_.gap = 36;
    for (std::size_t seat = 0; seat < teams.size(); ++seat)
        (scores_[seat] = &hud_.label(""))->color = teams[seat].color;
    client_.steer = steerFighter;
    client_.trustLooks = false;
    client_.make = [this](const net::Shared& what) -> Component& { return make(what); };
    client_.onCue = [this, &sounds](Component& body, std::string_view name) {
        if (name == "blow")
            spectacle_.blow(body, Condition::of(body).damage);
        else if (name == "melt")
            spectacle_.splash({net::shared(body).fields.number("meltedAt"), map_.bounds().bottom() - 32}, true);
        else
            sounds.play(name, {.at = body.center()});
    };
}

Component& OnlineMatch::make(const net::Shared& what) {
    if (what.kind == CrateKind) return display_.spawn(16, 16, Image("crate.png"));
    if (what.kind == LiftKind)
        return display_.spawn(what.fields.number("width"), what.fields.number("height"), Image("lift.png"));
    if (what.kind == BlowKind) return display_.spawn(26, 28, Color(0, 0, 0, 0));
    const net::Player* player = client_.player(what.owner);
    const auto seat = static_cast<int>(static_cast<std::size_t>(what.fields.number("seat")) % teams.size());
    return fighters_.spawn(display_, sheet_, seat, player ? player->name : "", Point{});
}

void OnlineMatch::update() {
    client_.update(controls_.intent().controls());
    for (ui::Text* score : scores_) score->hidden = true;
    for (Fighter& fighter : fighters_) {
        fighter.condition = Condition::of(fighter);
        fighter.animate();
        scores_[fighter.seat]->hidden = false;
        scores_[fighter.seat]->text = fighter.score();
    }
    hud_.hidden = fighters_.empty();
    if (client_.status() != net::Status::Connected)
        status_.text = client_.problem().empty() ? "Connecting..." : "Offline: " + client_.problem();
    else
        status_.text = client_.value("news");
    views_.update();
}

} // namespace brawler
