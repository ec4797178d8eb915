#pragma once

#include "host/account.hpp"

#include <map>
#include <string>
#include <string_view>

namespace limner::net {

/// A room's values. Each is charged to the address that last set it, so one address cannot use up the others' share.
class ValueStore {
public:
    struct Value {
        std::string text;
        AccountPtr author; ///< Null for the room itself.
        Charge charge;
    };
    using Values = std::map<std::string, Value, std::less<>>;

    /// An empty text removes it. Returns why not, if it cannot be set.
    std::string set(const std::string& key, std::string_view text, const AccountPtr& author);
    /// Empty if there is none.
    std::string_view text(std::string_view key) const;
    const Values& all() const { return values_; }

private:
    struct Usage {
        std::size_t count = 0;
        std::size_t bytes = 0;
    };

    const Value* find(std::string_view key) const;
    void remove(const std::string& key);

    Values values_;
    std::map<const Account*, Usage> byAuthor_;
    Usage total_;
};

} // namespace limner::net
