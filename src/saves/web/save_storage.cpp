// The other side is js/host/storage.ts.
#include "save_storage.hpp"

#include "web/host.hpp"
#include "words.hpp"

namespace limner {
namespace host {

LIMNER_IMPORT(pagePath) int pagePath();
/// Each gives less than 0 for a refusal. An item is its bytes after one more, so that an empty one is not none.
LIMNER_IMPORT(readItem) int readItem(const char* name, std::size_t size);
LIMNER_IMPORT(writeItem) int writeItem(const char* name, std::size_t size, const char* bytes, std::size_t count);

} // namespace host

namespace {

Shelf::Problem getItem(const std::string& name, std::optional<std::string>& bytes) {
    const int size = host::readItem(name.data(), name.size());
    if (size < 0) return host::takeReply(-size);
    if (size > 0) bytes = host::takeReply(size).substr(1);
    return {};
}

Shelf::Problem setItem(const std::string& name, std::string_view bytes) {
    return host::takeReply(-host::writeItem(name.data(), name.size(), bytes.data(), bytes.size()));
}

} // namespace

struct Shelf::Worker {};

Shelf::Shelf(std::string_view id)
    : place_("limner/" + (id.empty() ? host::takeReply(host::pagePath()) : std::string(id)) + "/save") {}

Shelf::~Shelf() = default;

Shelf::Problem Shelf::read(std::optional<std::string>& bytes) const {
    return getItem(place_, bytes);
}

// NOLINTBEGIN(readability-convert-member-functions-to-static, performance-unnecessary-value-param): as the desktop's
void Shelf::start(std::function<void(const Problem&)> job) {
    job({});
}

bool Shelf::done(bool /*wait*/) {
    return true;
}
// NOLINTEND(readability-convert-member-functions-to-static, performance-unnecessary-value-param)

Shelf::Problem Shelf::write(std::string_view bytes) const {
    return setItem(place_, bytes);
}

Shelf::Problem Shelf::setAside(std::string& where) const {
    std::optional<std::string> taken;
    for (int number = 1; number == 1 || taken; ++number) {
        taken.reset();
        getItem(where = place_ + ".damaged-" + integerText(number), taken);
    }
    read(taken);
    return setItem(where, taken.value_or(""));
}

} // namespace limner
