// Limner.save.
#include "saves.hpp"

#include "web/host.hpp"

#include <limner/save_data.hpp>

#include <cmath>

namespace limner::script {

/// Adds to the texts that the export in progress gives.
LIMNER_IMPORT(giveText) void giveText(const char* text, std::size_t size);

LIMNER_IMPORT(projectId) int projectId();
/// As it was when the engine was loaded.
LIMNER_IMPORT(pageTitle) int pageTitle();

namespace {

SaveId defaultSaveId() {
    const std::string project = host::takeReply(projectId());
    return SaveId::byDefault(project, host::takeReply(pageTitle()));
}

} // namespace

SaveId saveIdOf(const std::string& id, bool isOwn) {
    if (id.empty()) return SaveId::byDefault(host::takeReply(projectId()), "");
    SaveId result = defaultSaveId();
    if (isOwn || !id.starts_with(result.name)) return {id};
    // After `Limner.id += " slot 2"`, the former names have that ending too.
    for (std::string& name : result.formerNames) name += std::string_view(id).substr(result.name.size());
    result.name = id;
    return result;
}

/// Gives the text that Limner.id starts as.
LIMNER_EXPORT(defaultId) void giveDefaultId() {
    const std::string name = defaultSaveId().name;
    giveText(name.data(), name.size());
}

/// JavaScript keeps one for each id, for as long as the page lasts.
LIMNER_EXPORT(newSave) SaveStore* newSave(int id, bool isOwn) {
    return new SaveStore(saveIdOf(host::takeReply(id), isOwn));
}

/// As in js/limn/save.ts.
enum class SaveAction : std::uint8_t { Text, Number, Flag, Keys, SetText, SetNumber, Remove, Clear, Commit, Flush };

/// The reply holds the key, a byte, and any text.
LIMNER_EXPORT(save) double useSave(SaveStore& store, SaveAction action, int keySize, int size, double value) {
    const std::string both = host::takeReply(size);
    const std::string_view key(both.data(), keySize);
    SaveData save(store);
    switch (action) {
    case SaveAction::Text: {
        const SaveValues& values = store.values();
        if (const auto found = values.find(key); found != values.end())
            giveText(found->second.data(), found->second.size());
        break;
    }
    case SaveAction::Number: return save.number(key, NAN);
    case SaveAction::Flag: return save.flag(key, value != 0);
    case SaveAction::Keys:
        for (const auto& [name, text] : store.values()) giveText(name.data(), name.size());
        break;
    case SaveAction::SetText: save.set(key, std::string_view(key.data() + keySize + 1, size - keySize - 1)); break;
    case SaveAction::SetNumber: save.set(key, value); break;
    case SaveAction::Remove: save.remove(key); break;
    case SaveAction::Clear: save.clear(); break;
    case SaveAction::Commit: store.commit(); break;
    case SaveAction::Flush: return save.flush();
    }
    return 0;
}

} // namespace limner::script
