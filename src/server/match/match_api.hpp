#pragma once

#include "auth/sign_in.hpp"
#include "http/endpoint.hpp"
#include "match/matchmaker.hpp"

namespace limner::net {

/// It is called exactly once, on any thread, with a status and JSON.
using ApiAnswer = std::function<void(int status, std::string json)>;

/// POST /match.
void postMatch(Matchmaker& matchmaker, const SignIn& signIn, const ApiCall& call, ApiAnswer answer);
/// GET /rooms.
void getRooms(Matchmaker& matchmaker, const ApiCall& call, ApiAnswer answer);

} // namespace limner::net
