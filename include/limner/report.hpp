#pragma once

#include <functional>
#include <string_view>

namespace limner {

/// Tells the game's author of a problem that the game can outlive. Each distinct message is delivered once, by
/// default to standard error, with its control characters escaped. Of many alike that come fast, some are skipped, and
/// a later report says how many.
void report(std::string_view message);

/// Sends reports to `handler`, or to standard error again if it is empty, and forgets which were delivered.
/// In JavaScript, `setReportHandler(handler)`: it is called once the engine's call has returned.
void setReportHandler(std::function<void(std::string_view)> handler);

} // namespace limner
