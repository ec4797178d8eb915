#pragma once

#include "auth/sign_in.hpp"
#include "http/endpoint.hpp"
#include "match/matchmaker.hpp"
#include "storage/storage_api.hpp"

// The server's HTTP endpoints, and the checks on its WebSocket upgrades. The arguments must outlive the results.
namespace limner::net {

/// /play redeems any seat that is in the address. Without one the lobby decides, since a resume needs none.
UpgradeCheck playUpgradeCheck(Matchmaker& matchmaker);
/// The JSON protocol has no hello and no resume, so sign-in and draining are checked in its handshake.
UpgradeCheck jsonUpgradeCheck(const SignIn& signIn, const std::atomic<bool>& draining);

Endpoint matchEndpoint(Matchmaker& matchmaker, const SignIn& signIn);
Endpoint roomsEndpoint(Matchmaker& matchmaker);
/// `get` is one of the API's methods.
Endpoint storageEndpoint(StorageApi& api, void (StorageApi::*get)(const ApiCall&, ApiAnswer));
/// `problem` gives what is wrong, or nothing.
Endpoint healthEndpoint(std::function<std::string_view()> problem);
Endpoint metricsEndpoint(std::function<std::string()> text);

} // namespace limner::net
