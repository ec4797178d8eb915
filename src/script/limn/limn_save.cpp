#include "bound/limn.hpp"

#include "bound/recorder.hpp"
#include "loop.hpp"

namespace limner::script {
namespace {

SaveId saveIdOf(std::string_view id, bool isOwn, std::string_view title) {
    SaveId result = SaveId::byDefault(projectId(), id.empty() ? "" : title);
    if (id.empty()) return result;
    if (isOwn || !id.starts_with(result.name)) return {std::string(id)};

    // After `Limner.id += " slot 2"`, the former names have that ending too.
    for (std::string& name : result.formerNames) name += id.substr(result.name.size());
    result.name = id;
    return result;
}

} // namespace

LimnSave::LimnSave(std::string_view id, bool isOwn, std::string_view title)
    : store_(std::make_unique<SaveStore>(saveIdOf(id, isOwn, title))), data(*store_) {
    // A replay must play from any path, so a game with no id of its own goes by its title.
    const SaveId names = saveIdOf(id, isOwn, title);
    replayName = names.formerNames.empty() ? names.name : names.formerNames.back();
    Recorder::prepare(*store_, replayName);
}

LimnSave::~LimnSave() = default;

std::string defaultSaveId() {
    return SaveId::byDefault(projectId(), "").name;
}

} // namespace limner::script
