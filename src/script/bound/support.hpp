#pragma once

#include <limner/net.hpp>

// What js/api/shims.ts and the binding's own errors need beyond the public API.
namespace limner::script {

/// As Group::spawn(), for a component that JavaScript has made.
void spawnInto(GroupBase& group, Component& component);
std::vector<Component*> membersOf(const GroupBase& group);

/// Whether Component has a number field of that name that a tween may change.
bool canTween(std::string_view field);
struct FieldTarget {
    std::string name;
    double to = 0;
};
/// One tween of a component's own fields, and of whatever `set` does with the fraction of the change. With no component
/// there are no fields.
TimerId tween(World& world, Component* component, const std::vector<FieldTarget>& fields,
              double ms, const TweenOptions& options, std::function<void(double)> set = {});

void ask(ui::Dialog& dialog, std::string_view message, const std::vector<std::string>& buttons,
         const std::function<void(int)>& onAnswer);
void say(ui::DialogueBox& box, std::string_view text, const ui::SpeechOptions& options,
         std::function<void(int)> onDone);

void preloadSounds(SoundManager& manager, const std::vector<SoundManager::File>& files,
                   const std::function<void()>& done);

/// Gives the core the means to make a plain Component that JavaScript owns.
void setComponentMaker(std::function<Component&()> make);

/// Whether an exception of the game's is to be logged. They are limited apart from reports, which cannot hide one.
bool admitException(std::string_view message);
/// Says how many reports and exceptions came too fast: every few seconds at most, unless `atOnce`.
void reportSkippedMessages(bool atOnce);
/// Lets each report be delivered again.
void forgetReports();

} // namespace limner::script
