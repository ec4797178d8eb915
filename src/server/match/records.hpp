#pragma once

#include "match/directory.hpp"

// The records in Redis, written in the form of a URL's query. Their times are on Redis's clock, which is `ahead` of
// this server's. A parser returns nothing for a malformed record.
namespace limner::net::matching {

std::string recordOf(const Listing& listing, double ahead);
std::string recordOf(const ServerMessage& message, double ahead);
/// Without its load, which changes by itself.
std::string recordOf(const ServerInfo& member);

std::optional<Listing> parseListing(std::string_view record, double ahead);
std::optional<ServerMessage> parseMessage(std::string_view record, double ahead);
std::optional<ServerInfo> parseServerInfo(std::string_view record, std::string_view load);

} // namespace limner::net::matching
