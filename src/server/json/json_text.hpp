#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>

// The bodies of the HTTP API's answers.
namespace limner::net {

inline std::string jsonText(const nlohmann::json& json) {
    return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

inline std::string errorJson(std::string_view cause) {
    return jsonText({{"error", cause}});
}

} // namespace limner::net
