// The libuv objects that child_process.cpp is built on.
#pragma once

#include "process_control.hpp"

#include <uv.h>

#include <array>
#include <chrono>
#include <stdexcept>
#include <string>
#include <utility>

namespace limner::os {

/// Throws for one of libuv's error codes.
inline void checkUv(int status) {
    if (status < 0) throw std::runtime_error(uv_strerror(status));
}

inline uv_stdio_container_t inherited(uv_file file) {
    return {.flags = UV_INHERIT_FD, .data = {.fd = file}};
}

/// An event loop. Declare it after the handles that it runs, since it closes them when it is destroyed.
class EventLoop {
public:
    EventLoop() {
        prepareForChildren();
        checkUv(uv_loop_init(&loop_));
        uv_timer_init(&loop_, &timer_);
    }
    EventLoop(const EventLoop&) = delete;
    EventLoop& operator=(const EventLoop&) = delete;
    ~EventLoop() {
        uv_walk(&loop_, [](uv_handle_t* handle, void* /*data*/) { uv_close(handle, nullptr); }, nullptr);
        uv_run(&loop_, UV_RUN_DEFAULT);
        uv_loop_close(&loop_);
    }

    uv_loop_t& get() { return loop_; }

    /// Handles the events that are ready. If there are none, waits at most `timeout` for one.
    void poll(std::chrono::milliseconds timeout) {
        uv_update_time(&loop_);
        uv_timer_start(&timer_, [](uv_timer_t* timer) { uv_stop(timer->loop); }, timeout.count(), 0);
        uv_run(&loop_, UV_RUN_ONCE);
    }

private:
    uv_loop_t loop_{};
    uv_timer_t timer_{};
};

/// A pipe to or from a child. We hold both ends for as long as it exists, so a write never raises SIGPIPE.
class ChildPipe {
public:
    ChildPipe() = default;
    ChildPipe(const ChildPipe&) = delete;
    ChildPipe& operator=(const ChildPipe&) = delete;
    ~ChildPipe() {
        uv_fs_t request;
        if (childEnd_ >= 0) uv_fs_close(nullptr, &request, childEnd_, nullptr);
    }

    // Each returns the child's end.
    uv_stdio_container_t openToChild(EventLoop& loop) { return open(loop, 1); }
    uv_stdio_container_t openFromChild(EventLoop& loop) {
        const uv_stdio_container_t childEnd = open(loop, 0);
        checkUv(uv_read_start(stream(), allocate, onRead));
        return childEnd;
    }

    std::string read(EventLoop& loop, std::chrono::milliseconds timeout) {
        loop.poll(received_.empty() ? timeout : std::chrono::milliseconds(0));
        return std::exchange(received_, {});
    }

    void write(std::string_view bytes) {
        struct Write {
            uv_write_t request;
            std::string bytes;
        };
        auto* pending = new Write{{}, std::string(bytes)};
        pending->request.data = pending;
        const auto finish = [](uv_write_t* request, int /*status*/) { delete static_cast<Write*>(request->data); };
        const uv_buf_t buffer = uv_buf_init(pending->bytes.data(), pending->bytes.size());
        if (uv_write(&pending->request, stream(), &buffer, 1, finish) < 0) delete pending;
    }

private:
    /// `ourEnd` is 0 to read and 1 to write.
    uv_stdio_container_t open(EventLoop& loop, int ourEnd) {
        std::array<uv_file, 2> ends{};
        checkUv(uv_pipe(ends.data(), ourEnd == 0 ? UV_NONBLOCK_PIPE : 0, ourEnd == 1 ? UV_NONBLOCK_PIPE : 0));
        childEnd_ = ends[1 - ourEnd];
        uv_pipe_init(&loop.get(), &handle_, 0);
        handle_.data = this;
        checkUv(uv_pipe_open(&handle_, ends[ourEnd]));
        return inherited(childEnd_);
    }

    uv_stream_t* stream() { return reinterpret_cast<uv_stream_t*>(&handle_); }

    static void allocate(uv_handle_t* handle, std::size_t size, uv_buf_t* buffer) {
        std::string& chunk = static_cast<ChildPipe*>(handle->data)->chunk_;
        chunk.resize(size);
        *buffer = uv_buf_init(chunk.data(), chunk.size());
    }

    static void onRead(uv_stream_t* stream, ssize_t count, const uv_buf_t* buffer) {
        if (count > 0) static_cast<ChildPipe*>(stream->data)->received_.append(buffer->base, count);
    }

    uv_pipe_t handle_{};
    uv_file childEnd_ = -1;
    std::string chunk_;
    std::string received_;
};

} // namespace limner::os
