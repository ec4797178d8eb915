#pragma once

#include <limner/net.hpp>

// What js/api needs for rooms, fields and lasting data. A room's players are named by their ids.
namespace limner::script {

/// The game's methods, for every room that JavaScript makes. Controls are spelt out, since `steer` is called most.
struct RoomHooks {
    std::function<void(net::Room&, net::PlayerId)> join, rejoin, leave;
    std::function<void(net::Room&, net::PlayerId, Component&, double, double, double, int, int)> steer;
    std::function<void(net::Room&, net::PlayerId, Component&, Component&)> hit;
    std::function<void(net::Room&, double)> update;
    std::function<void(net::Room&, net::PlayerId, const net::Message&)> receive;
    std::function<void(net::Room&, net::PlayerId, std::string_view)> chat;
};
void setRoomHooks(const RoomHooks& hooks);

/// Gives a new room, or null if the game's code has thrown.
using ScriptMaker = std::function<net::Room*()>;

/// Ends the room whose code is running, or is being made. False if there is none.
bool failRunningRoom(std::string_view cause);
void failRoom(net::Room& room, std::string_view cause);
/// Counts one of its async methods as begun, with 1, or as ended, with -1.
void countUnfinishedCall(net::Room& room, int change);
bool hasRoomEnded(net::Room& room);

// For a player who has left, each of these does nothing.
const net::Player* findPlayer(const net::Room& room, net::PlayerId id);
Component* bodyOfPlayer(const net::Room& room, net::PlayerId id);
void setBodyOfPlayer(net::Room& room, net::PlayerId id, Component* body);
int scoreOfPlayer(const net::Room& room, net::PlayerId id);
void setScoreOfPlayer(net::Room& room, net::PlayerId id, int score);
void setTeamOfPlayer(net::Room& room, net::PlayerId id, int team);
void setNameOfPlayer(net::Room& room, net::PlayerId id, std::string_view name);
void rejoinAsUsual(net::Room& room, net::PlayerId id);
void chatAsUsual(net::Room& room, net::PlayerId id, std::string_view text);
void rewindFor(net::Room& room, net::PlayerId id, const std::function<void(const Group<>&)>& judge);
net::PlayerId addBotTo(net::Room& room, std::string_view name);
void playBot(net::Room& room, net::PlayerId id, const net::Controls& controls);
void kickPlayer(net::Room& room, net::PlayerId id, std::string_view reason);
void sendToPlayer(net::Room& room, net::PlayerId id, const net::Message& message);
void broadcastExcept(net::Room& room, net::PlayerId id, const net::Message& message);

/// Reads no images. It throws if a file has failed or has yet to arrive.
TileMap readRoomMap(World& world, std::string_view path);
void playAlone(net::Client& client, ScriptMaker make);

// A record's fields, for the Audience of that number.
std::optional<net::FieldValue> fieldOf(net::Shared& record, int audience, std::string_view name);
/// No value removes the field.
void setFieldOf(net::Shared& record, int audience, std::string_view name, const std::optional<net::FieldValue>& value);
net::Fields fieldsOf(net::Shared& record, int audience);
void setFieldsOf(net::Shared& record, int audience, const net::Fields& fields);

/// It is given an error, or else the value.
using OnStored = std::function<void(std::string_view, std::string_view)>;
using OnRanked = std::function<void(const net::Ranking&)>;
void getStored(net::Room& room, std::string_view key, const net::StorageOptions& options, OnStored done);
void setStored(net::Room& room, std::string_view key, std::string_view text, const net::StorageOptions& options,
               OnStored done);
void addStored(net::Room& room, std::string_view key, double amount, const net::StorageOptions& options, OnStored done);
void updateStored(net::Room& room, std::string_view key,
                  std::function<std::optional<std::string>(const std::string&)> change,
                  const net::StorageOptions& options, OnStored done);
void submitScore(net::Room& room, std::string_view board, std::string_view identity, std::string_view name,
                 double score, const net::ScoreOptions& options, OnRanked done);
void rankScores(net::Room& room, std::string_view board, const net::RankingOptions& options, OnRanked done);
void readStoredBy(net::Client& client, std::string_view key, net::PlayerId player, OnStored done);
void readRankingBy(net::Client& client, std::string_view board, const net::RankingOptions& options, OnRanked done);

} // namespace limner::script
