#pragma once

#include <boost/system/error_code.hpp>

#include <memory>
#include <utility>

namespace limner::net {

/// The handler of an asynchronous operation, with its type erased. Unlike std::function it can hold a move-only one.
class Completion {
public:
    template <class Handler>
    explicit Completion(Handler handler) : holder_(new Holder<Handler>(std::move(handler))) {}

    void operator()(boost::system::error_code error, std::size_t size = 0) { holder_->call(error, size); }

private:
    struct Base {
        virtual ~Base() = default;
        virtual void call(boost::system::error_code error, std::size_t size) = 0;
    };
    template <class Handler>
    struct Holder final : Base {
        explicit Holder(Handler&& given) : handler(std::move(given)) {}
        void call(boost::system::error_code error, std::size_t size) override { handler(error, size); }

        Handler handler;
    };

    std::unique_ptr<Base> holder_;
};

} // namespace limner::net
