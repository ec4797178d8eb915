#include "bound/support.hpp"

#include "lifetime.hpp"
#include "report_limiter.hpp"
#include "report_printer.hpp"
#include "strings.hpp"
#include "world_state.hpp"

#include <chrono>

namespace limner::script {
namespace {

ReportLimiter exceptionLimiter;

double steadySeconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

} // namespace

void spawnInto(GroupBase& group, Component& component) {
    group.internals()->adopt(component, std::nullopt, group, {});
}

std::vector<Component*> membersOf(const GroupBase& group) {
    const Members& members = *group.internals();
    std::vector<Component*> all;
    for (std::size_t place = 0; place < members.slots(); ++place)
        if (Component* member = members.at(place); member && !member->destroyed()) all.push_back(member);
    return all;
}

bool canTween(std::string_view field) {
    return numberFieldNamed(field).has_value();
}

TimerId tween(World& world, Component* component, const std::vector<FieldTarget>& fields,
              double ms, const TweenOptions& options, std::function<void(double)> set) {
    WorldState& state = world.internals();
    const Tweens::Timing timing = state.nextTiming(ms, options, component);
    for (const auto& [name, to] : fields) {
        const auto start = [&, end = to](auto member) {
            state.tweens.start(*component, member, nullptr, end, timing, options);
        };
        if (const auto found = numberFieldNamed(name); found && component) std::visit(start, *found);
    }
    if (set || fields.empty()) state.tweens.start(std::move(set), component, timing, options);
    return timing.id;
}

void ask(ui::Dialog& dialog, std::string_view message, const std::vector<std::string>& buttons,
         const std::function<void(int)>& onAnswer) {
    dialog.ask(message, buttons, onAnswer);
}

void say(ui::DialogueBox& box, std::string_view text, const ui::SpeechOptions& options,
         std::function<void(int)> onDone) {
    box.say(text, options, std::move(onDone));
}

void preloadSounds(SoundManager& manager, const std::vector<SoundManager::File>& files,
                   const std::function<void()>& done) {
    manager.preload(files, done);
}

bool admitException(std::string_view message) {
    return exceptionLimiter.admit(message, steadySeconds());
}

void reportSkippedMessages(bool atOnce) {
    reportSkipped(atOnce);
    const std::string summary = exceptionLimiter.takeSummary(atOnce ? move::unlimited : steadySeconds(), "exceptions");
    if (!summary.empty()) printError(printable(summary));
}

void forgetReports() {
    setReportHandler({});
}

} // namespace limner::script
