#include "host/storage_client.hpp"

#include "plain_text.hpp"
#include "protocol.hpp"

#include <limner/report.hpp>

namespace limner::net {
namespace {

using Op = StorageRequest::Op;

constexpr std::size_t mostCalls = 10'000;
constexpr int mostTries = 1000;

StorageRequest valueRequest(Op op, std::string_view key, const StorageOptions& options) {
    return {
        .op = op, .key = std::string(key), .identity = options.identity, .isPublic = options.isPublic && op != Op::Get};
}

StorageClient::OnResult givingValue(Storage::OnValue done) {
    if (!done) return {};
    return [done = std::move(done)](const StorageResult& result) { done({result.error, result.text}); };
}

StorageClient::OnResult givingRanking(Storage::OnRanking done) {
    if (!done) return {};
    return [done = std::move(done)](const StorageResult& result) {
        done(result.error.empty() ? result.ranking : Ranking{.error = result.error});
    };
}

} // namespace

void StorageClient::ask(StorageRequest request, OnResult done, Change change) {
    Call call{std::move(request), std::move(done), std::move(change)};
    if (waiting_.size() + queued_ < mostCalls) return start(std::move(call));
    call.change = nullptr;
    send(std::move(call), "10,000 calls of this room are waiting for their answers");
}

void StorageClient::start(Call call) {
    if (call.request.op >= Op::Submit) return send(std::move(call));
    ValueName name{call.request.identity, call.request.key};
    if (const auto update = behindUpdates_.find(name); update != behindUpdates_.end()) {
        ++queued_;
        return update->second.push_back(std::move(call));
    }
    if (call.change) behindUpdates_[std::move(name)];
    send(std::move(call));
}

void StorageClient::send(Call call, std::string refusal) {
    if (refusal.empty()) refusal = call.request.fault();
    Outgoing& outgoing = outgoing_.emplace_back(Outgoing{++lastSerial_, call.request, std::move(refusal)});
    if (call.change && call.tries == 0) {
        outgoing.request.op = Op::Get;
        outgoing.request.isPublic = false;
    }
    call.request.text = {};
    waiting_.emplace(lastSerial_, std::move(call));
}

/// False if the update is over, with that result.
bool StorageClient::swapAgain(Call& call, StorageResult& result) {
    if (!result.error.empty() || (call.tries > 0 && !result.isStale)) return false;
    if (++call.tries > mostTries) {
        result = {.error = "other rooms kept changing it"};
        return false;
    }
    std::optional<std::string> changed = call.change(result.text);
    if (!changed) return false;
    call.request.text = *std::move(changed);
    call.request.version = result.version;
    return true;
}

void StorageClient::answer(std::uint64_t serial, StorageResult result) {
    auto node = waiting_.extract(serial);
    if (!node) return;
    Call& call = node.mapped();
    if (call.change) {
        if (swapAgain(call, result)) return send(std::move(call));
        std::deque<Call> behind = std::move(behindUpdates_.extract({call.request.identity, call.request.key}).mapped());
        queued_ -= behind.size();
        while (!behind.empty()) {
            const bool isUpdate = behind.front().change != nullptr;
            start(std::move(behind.front()));
            behind.pop_front();
            if (!isUpdate) continue;
            queued_ += behind.size();
            behindUpdates_[{call.request.identity, call.request.key}] = std::move(behind);
            break;
        }
    }
    if (!result.error.empty()) result.error = call.request.failure() + ": " + result.error;
    if (call.done)
        call.done(result);
    else if (!result.error.empty())
        report(result.error);
}

void Storage::get(std::string_view key, const StorageOptions& options, OnValue done) {
    client_.ask(valueRequest(Op::Get, key, options), givingValue(std::move(done)));
}

void Storage::set(std::string_view key, std::string_view text, const StorageOptions& options, OnValue done) {
    StorageRequest request = valueRequest(Op::Set, key, options);
    request.text = text;
    client_.ask(std::move(request), givingValue(std::move(done)));
}

void Storage::add(std::string_view key, double amount, const StorageOptions& options, OnValue done) {
    StorageRequest request = valueRequest(Op::Add, key, options);
    request.number = amount;
    client_.ask(std::move(request), givingValue(std::move(done)));
}

void Storage::update(std::string_view key, Change change, const StorageOptions& options, OnValue done) {
    if (!change) return report("update() did nothing: it was given no function");
    client_.ask(valueRequest(Op::Swap, key, options), givingValue(std::move(done)), std::move(change));
}

void Storage::submit(std::string_view board, const Player& player, double score, const ScoreOptions& options,
                     OnRanking done) {
    client_.ask({.op = Op::Submit,
                 .key = std::string(board),
                 .identity = player.identity,
                 .text = plainText(player.name, limit::nameLength),
                 .number = score,
                 .period = options.period,
                 .keep = options.keep,
                 .lowestFirst = options.lowestFirst},
                givingRanking(std::move(done)));
}

void Storage::ranking(std::string_view board, const RankingOptions& options, OnRanking done) {
    client_.ask(StorageRequest::forRanking(board, options), givingRanking(std::move(done)));
}

} // namespace limner::net
