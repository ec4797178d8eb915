#include "host/memory_store.hpp"

#include "strings.hpp"

#include <algorithm>
#include <cmath>

namespace limner::net {

StorageResult MemoryStore::run(const StorageRequest& request, double date) try {
    using Op = StorageRequest::Op;
    if (request.op == Op::Record) return {};
    if (request.op == Op::Submit || request.op == Op::Rank) {
        Table& table = tables_[{request.key, request.period, periodNumber(request, date)}];
        if (request.op == Op::Submit) submit(table, request);
        return {.ranking = rank(table, request)};
    }
    Value& value = values_[{request.identity, request.key}];
    if (request.op == Op::Get)
        return request.isPublic && !value.isPublic ? StorageResult() : StorageResult{"", value.text, value.version};
    StorageResult result = resultOfWrite(request, value.text, value.version);
    if (result.version != value.version) value = {result.text, result.version, request.isPublic};
    return result;
} catch (const Error& error) {
    return {.error = error.what()};
}

void MemoryStore::submit(Table& table, const StorageRequest& request) {
    std::vector<RankedScore>& scores = table.scores;
    if (scores.empty()) table.lowestFirst = request.lowestFirst;
    if (table.lowestFirst != request.lowestFirst) throw Error(otherOrder(request));

    const auto old =
        std::find_if(scores.begin(), scores.end(), [&](auto& each) { return each.identity == request.identity; });
    const double score = scoreAfter(request, old != scores.end() ? std::optional(old->score) : std::nullopt);
    if (!std::isfinite(score)) throw Error(infiniteTotal);
    if (old != scores.end() && old->score == score) return void(old->name = request.text);
    if (old != scores.end()) scores.erase(old);
    const auto isWorse = [&](auto& each) { return table.lowestFirst ? each.score > score : each.score < score; };
    scores.insert(std::find_if(scores.begin(), scores.end(), isWorse),
                  {0, request.text, score, false, request.identity});
}

Ranking MemoryStore::rank(const Table& table, const StorageRequest& request) {
    std::vector<RankedScore> all = table.scores;
    Ranking ranking{.total = static_cast<int>(all.size())};
    int first = 0;
    for (int i = 0; i < ranking.total; ++i) {
        RankedScore& each = all[i];
        each.rank = i > 0 && all[i - 1].score == each.score ? all[i - 1].rank : i + 1;
        each.isOwn = each.identity == request.identity;
        if (request.isPublic) each.identity.clear();
        if (each.isOwn) ranking.own = each;
        if (each.isOwn && request.around) first = std::min(i - (request.count - 1) / 2, ranking.total - request.count);
    }
    first = std::max(first, 0);
    ranking.scores.assign(all.begin() + first, all.begin() + std::min(first + request.count, ranking.total));
    return ranking;
}

} // namespace limner::net
