#include "tiled/property_reader.hpp"

#include "strings.hpp"
#include "tiled/document.hpp"

#include <algorithm>

namespace limner {
namespace {

/// By the type that Tiled states. The members of a class in JSON have none, and go by their JSON type.
Properties::Kind kindOf(const Node& property) {
    const std::string_view type = property.string("type", "");
    if (type == "int" || type == "float" || type == "object") return Properties::Kind::Number;
    if (type == "bool") return Properties::Kind::Flag;
    if (type.empty())
        for (const Node::Attribute& attribute : property.attributes)
            if (attribute.name == "value") return attribute.kind;
    return Properties::Kind::Text;
}

Properties::Kind kindIn(const Properties& properties, const std::string& name) {
    const auto found = properties.kinds.find(name);
    return found == properties.kinds.end() ? Properties::Kind::Text : found->second;
}

void eraseItems(const std::string& list, auto& from) {
    from.erase(from.lower_bound(list + "."), from.lower_bound(list + "/"));
}

} // namespace

void overlay(Properties& to, const Properties& above) {
    for (const auto& [name, value] : above.values) setProperty(to, name, value, kindIn(above, name));
}

void PropertyReader::useProject(Node project, const std::string& file) {
    projectFile_ = file;
    for (Node& list : project.children) {
        if (list.name != "propertyTypes") continue;
        for (Node& type : list.children)
            for (Node& members : type.children)
                if (members.name == "members")
                    classes_[std::string(type.string("name"))].listed = propertiesFrom(members);
    }
}

const PropertyReader::Members& PropertyReader::classNamed(std::string_view name) {
    static const Members none;
    const auto found = classes_.find(name);
    if (found == classes_.end()) return none;
    Class& type = found->second;
    if (!type.members) {
        Members members;
        addList(type.listed, "", projectFile_, members);
        type.members = std::move(members);
    }
    return *type.members;
}

void PropertyReader::add(const Node& owner, const std::string& file, Properties& to) {
    const Node* list = owner.child("properties");
    if (!list) return;
    Members members{std::move(to), {}};
    addList(*list, "", file, members);
    to = std::move(members.properties);
}

void PropertyReader::addDefaults(const Members& defaults, const std::string& prefix, Members& to) {
    budget_.countMemory(defaults.properties);
    for (const auto& [name, value] : defaults.properties.values) {
        budget_.countMemory(prefix.size());
        if (!to.properties.has(prefix + name))
            setProperty(to.properties, prefix + name, value, kindIn(defaults.properties, name));
    }
    for (const auto& [name, type] : defaults.types) to.types[prefix + name] = type;
}

void PropertyReader::addList(const Node& list, const std::string& prefix, const std::string& file, Members& to) {
    if (++depth_ > 200) throw Error("its project has a class that holds itself, or classes nested more than 200 deep");
    for (std::size_t index = 0; const Node& property : list.children) {
        if (property.name != "property" && property.name != "item") continue;
        const std::string name =
            prefix + (property.name == "item" ? std::to_string(index++) : std::string(property.string("name")));
        if (name.size() > 1000) property.fail("has a name of more than 1000 bytes");
        const auto known = to.types.find(name);
        const std::string type(property.string("type", known == to.types.end() ? std::string_view() : known->second));
        if (type == "list") { // it replaces the whole of a longer one
            eraseItems(name, to.properties.values);
            eraseItems(name, to.properties.kinds);
        }
        if (type == "class") // a map and a project spell this differently
            addDefaults(classNamed(property.string("propertytype", property.string("propertyType", ""))), name + ".",
                        to);
        if (!property.children.empty() || type == "class" || type == "list") {
            addList(property.child("properties") ? *property.child("properties") : property, name + ".", file, to);
            continue;
        }
        std::string value(property.string("value", property.text));
        if (type == "file" || type == "color") to.types[name] = type;
        if (type == "file" && !value.empty()) value = pathBeside(file, value);
        if (type == "color" && value.size() == 9) std::rotate(value.begin() + 1, value.begin() + 3, value.end());
        setProperty(to.properties, name, std::move(value), kindOf(property));
    }
    --depth_;
}

} // namespace limner
