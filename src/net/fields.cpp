#include <limner/net/fields.hpp>

#include "protocol.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <cmath>

namespace limner::net {
namespace {

std::size_t sizeOf(std::string_view name, const FieldValue& value) {
    const auto* text = std::get_if<std::string>(&value.value);
    return name.size() + (text ? text->size() : sizeof(double));
}

template <class Type, class Result>
Result valueOr(const FieldValue* field, Result fallback) {
    const Type* value = field ? std::get_if<Type>(&field->value) : nullptr;
    return value ? Result(*value) : fallback;
}

} // namespace

Fields::Fields(std::initializer_list<Field> fields) {
    for (const auto& [name, value] : fields) set(name, value);
}

const std::vector<Fields::Field>& Fields::all() const {
    static const std::vector<Field> none;
    return list_ ? list_->fields : none;
}

std::size_t Fields::placeOf(std::string_view name) const {
    const std::vector<Field>& fields = all();
    return std::partition_point(fields.begin(), fields.end(), [name](const Field& each) { return each.name < name; }) -
           fields.begin();
}

Fields::List& Fields::ownList() {
    if (list_.use_count() != 1) list_ = list_ ? std::make_shared<List>(*list_) : std::make_shared<List>();
    return *list_;
}

const FieldValue* Fields::find(std::string_view name) const {
    const std::size_t place = placeOf(name);
    return place < all().size() && all()[place].name == name ? &all()[place].value : nullptr;
}

double Fields::number(std::string_view name, double fallback) const {
    return valueOr<double>(find(name), fallback);
}

bool Fields::flag(std::string_view name, bool fallback) const {
    return valueOr<bool>(find(name), fallback);
}

std::string_view Fields::text(std::string_view name, std::string_view fallback) const {
    return valueOr<std::string>(find(name), fallback);
}

const char* Fields::trySet(std::string_view name, FieldValue value) {
    if (auto* number = std::get_if<double>(&value.value)) {
        if (!std::isfinite(*number)) return "its number is not finite";
        *number += 0.0; // equal numbers must have equal bits, so there is no negative zero
    }
    const FieldValue* old = find(name);
    if (old && *old == value) return nullptr;
    if (name.empty() || name.size() > limit::fieldName) return "a name has 1 to 32 bytes";
    if (!old && all().size() >= limit::fields) return "there may be 64 fields";
    const std::size_t size = bytes() + sizeOf(name, value) - (old ? sizeOf(name, *old) : 0);
    if (size > limit::fieldBytes) return "the fields may take 4 kB in all";

    const auto place = static_cast<std::ptrdiff_t>(placeOf(name));
    List& list = ownList();
    list.bytes = size;
    if (old)
        list.fields[place].value = std::move(value);
    else
        list.fields.insert(list.fields.begin() + place, {std::string(name), std::move(value)});
    return nullptr;
}

void Fields::set(std::string_view name, FieldValue value) {
    if (const char* cause = trySet(name, std::move(value)))
        report("the field " + inQuotes(name) + " was not set: " + cause);
}

double Fields::add(std::string_view name, double amount) {
    set(name, number(name) + amount);
    return number(name);
}

void Fields::remove(std::string_view name) {
    const FieldValue* old = find(name);
    if (!old) return;
    const std::size_t size = sizeOf(name, *old);
    const auto place = static_cast<std::ptrdiff_t>(placeOf(name));
    List& list = ownList();
    list.bytes -= size;
    list.fields.erase(list.fields.begin() + place);
}

} // namespace limner::net
