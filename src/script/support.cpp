#include "bound/support.hpp"

#include "lifetime.hpp"
#include "report_limiter.hpp"
#include "report_printer.hpp"
#include "strings.hpp"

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

void tweenField(World& world, Component& component, std::string_view field, double ms, double to,
                TweenOptions options) {
    const std::optional<NumberField> found = numberFieldNamed(field);
    if (found) std::visit([&](auto member) { world.tween(component, member, ms, to, std::move(options)); }, *found);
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
