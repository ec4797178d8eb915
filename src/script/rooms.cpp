#include "bound/rooms.hpp"

#include "entity_state.hpp"
#include "formats.hpp"
#include "game_files.hpp"
#include "script_room.hpp"

namespace limner::script {
namespace {

template <class Action>
void withPlayer(const net::Room& room, net::PlayerId id, Action action) {
    if (net::Player* player = room.player(id)) action(*player);
}

net::Fields& fieldsIn(net::Shared& record, int audience) {
    return net::fieldsFor(static_cast<net::Audience>(audience), record);
}

net::Storage::OnValue passingTo(OnStored done) {
    return [done = std::move(done)](const net::StoredValue& value) { done(value.error, value.text); };
}

} // namespace

const net::Player* findPlayer(const net::Room& room, net::PlayerId id) {
    return room.player(id);
}

Component* bodyOfPlayer(const net::Room& room, net::PlayerId id) {
    const net::Player* player = room.player(id);
    return player ? player->body.get() : nullptr;
}

void setBodyOfPlayer(net::Room& room, net::PlayerId id, Component* body) {
    withPlayer(room, id, [body](net::Player& player) { player.body = body ? Ref<>(*body) : Ref<>(); });
}

int scoreOfPlayer(const net::Room& room, net::PlayerId id) {
    const net::Player* player = room.player(id);
    return player ? player->score : 0;
}

void setScoreOfPlayer(net::Room& room, net::PlayerId id, int score) {
    withPlayer(room, id, [score](net::Player& player) { player.score = score; });
}

void setTeamOfPlayer(net::Room& room, net::PlayerId id, int team) {
    withPlayer(room, id, [team](net::Player& player) { player.team = team; });
}

void setNameOfPlayer(net::Room& room, net::PlayerId id, std::string_view name) {
    withPlayer(room, id, [name](net::Player& player) { player.name = name; });
}

void rejoinAsUsual(net::Room& room, net::PlayerId id) {
    withPlayer(room, id, [&](net::Player& player) { room.net::Room::rejoin(player); });
}

void chatAsUsual(net::Room& room, net::PlayerId id, std::string_view text) {
    withPlayer(room, id, [&](net::Player& player) { room.net::Room::chat(player, text); });
}

void rewindFor(net::Room& room, net::PlayerId id, const std::function<void(const Group<>&)>& judge) {
    withPlayer(room, id, [&](const net::Player& player) { room.rewind(player, judge); });
}

net::PlayerId addBotTo(net::Room& room, std::string_view name) {
    return room.addBot(name).id;
}

void playBot(net::Room& room, net::PlayerId id, const net::Controls& controls) {
    withPlayer(room, id, [&](net::Player& bot) { room.play(bot, controls); });
}

void kickPlayer(net::Room& room, net::PlayerId id, std::string_view reason) {
    withPlayer(room, id, [&](net::Player& player) { room.kick(player, reason); });
}

void sendToPlayer(net::Room& room, net::PlayerId id, const net::Message& message) {
    withPlayer(room, id, [&](const net::Player& player) { room.send(player, message); });
}

void broadcastExcept(net::Room& room, net::PlayerId id, const net::Message& message) {
    room.broadcast(message, room.player(id));
}

TileMap readRoomMap(World& world, std::string_view path) {
    return readTileMap(world, MapPath(path), {readFile, [](const Image&) { return std::nullopt; }});
}

void playAlone(net::Client& client, ScriptMaker make) {
    client.playAlone(hosting(std::move(make)));
}

std::optional<net::FieldValue> fieldOf(net::Shared& record, int audience, std::string_view name) {
    const net::FieldValue* value = fieldsIn(record, audience).find(name);
    return value ? std::optional(*value) : std::nullopt;
}

void setFieldOf(net::Shared& record, int audience, std::string_view name, const std::optional<net::FieldValue>& value) {
    value ? fieldsIn(record, audience).set(name, *value) : fieldsIn(record, audience).remove(name);
}

net::Fields fieldsOf(net::Shared& record, int audience) {
    return fieldsIn(record, audience);
}

void setFieldsOf(net::Shared& record, int audience, const net::Fields& fields) {
    fieldsIn(record, audience) = fields;
}

void getStored(net::Room& room, std::string_view key, const net::StorageOptions& options, OnStored done) {
    room.storage.get(key, options, passingTo(std::move(done)));
}

void setStored(net::Room& room, std::string_view key, std::string_view text, const net::StorageOptions& options,
               OnStored done) {
    room.storage.set(key, text, options, passingTo(std::move(done)));
}

void addStored(net::Room& room, std::string_view key, double amount, const net::StorageOptions& options,
               OnStored done) {
    room.storage.add(key, amount, options, passingTo(std::move(done)));
}

void updateStored(net::Room& room, std::string_view key,
                  std::function<std::optional<std::string>(const std::string&)> change,
                  const net::StorageOptions& options, OnStored done) {
    room.storage.update(key, std::move(change), options, passingTo(std::move(done)));
}

void submitScore(net::Room& room, std::string_view board, std::string_view identity, std::string_view name,
                 double score, const net::ScoreOptions& options, OnRanked done) {
    net::Player player;
    player.identity = identity;
    player.name = name;
    room.storage.submit(board, player, score, options, std::move(done));
}

void rankScores(net::Room& room, std::string_view board, const net::RankingOptions& options, OnRanked done) {
    room.storage.ranking(board, options, std::move(done));
}

void readStoredBy(net::Client& client, std::string_view key, net::PlayerId player, OnStored done) {
    client.readStored(key, player, passingTo(std::move(done)));
}

void readRankingBy(net::Client& client, std::string_view board, const net::RankingOptions& options, OnRanked done) {
    client.readRanking(board, options, std::move(done));
}

} // namespace limner::script
