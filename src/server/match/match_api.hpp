#pragma once

#include "match/matchmaker.hpp"
#include "sign_in.hpp"

namespace limner::net {

/// An HTTP request for the matchmaker, as it came.
struct ApiCall {
    std::string_view query{};
    std::string_view body{};
    std::string_view authorization{};
    std::string address{};
    std::string origin{}; ///< As in a Pass.
};

/// It is called exactly once, on any thread, with a status and JSON.
using ApiAnswer = std::function<void(int status, std::string json)>;

/// POST /match.
void postMatch(Matchmaker& matchmaker, const SignIn& signIn, const ApiCall& call, ApiAnswer answer);
/// GET /rooms.
void getRooms(Matchmaker& matchmaker, const ApiCall& call, ApiAnswer answer);

} // namespace limner::net
