#include "net/rig.hpp"

#include "strings.hpp"

#include <cmath>

namespace limner::net {
namespace {

class PipeSocket final : public Socket {
public:
    PipeSocket(std::shared_ptr<Pipe> pipe, const double& now) : pipe_(std::move(pipe)), now_(now) {}

    void send(std::string_view message) override { pipe_->up.push(std::string(message), now_); }
    std::optional<std::string> receive() override {
        auto item = pipe_->downStalled || ending_ ? std::nullopt : pipe_->down.pop(now_);
        if (!item) return std::nullopt;
        if (auto* message = std::get_if<std::string>(&*item)) {
            pipe_->unread -= message->size();
            return std::move(*message);
        }
        ending_ = std::get<CloseReason>(*item);
        return std::nullopt;
    }
    std::optional<CloseReason> ending() override { return ending_; }
    void close(CloseCode code) override { pipe_->up.push(CloseReason{code, ""}, now_); }

private:
    std::shared_ptr<Pipe> pipe_;
    const double& now_;
    std::optional<CloseReason> ending_;
};

class RigNetwork final : public Network {
public:
    RigNetwork(Rig& rig, Machine& machine) : rig_(rig), machine_(machine) {
        machine.network = this;
        machine.tab.now = &rig.now;
    }

    std::unique_ptr<Socket> dial(const std::string& url) override {
        machine_.url = url;
        machine_.dialledAt.push_back(rig_.now);
        const auto& pipe = machine_.pipes.emplace_back(rig_.dial(machine_.conditions, url));
        if (machine_.offline) {
            pipe->cut();
            pipe->up = {1e9, 0, 0};
        }
        return std::make_unique<PipeSocket>(pipe, rig_.now);
    }
    double now() override { return rig_.now; }
    std::string home() override { return machine_.home; }
    Tab* tab() override { return &machine_.tab; }

private:
    Rig& rig_;
    Machine& machine_;
};

void recordEvents(Client& client, std::vector<std::string>& events) {
    client.onJoin = [&](const Player& player) { events.push_back("join " + player.name); };
    client.onLeave = [&](const Player& player) { events.push_back("leave " + player.name); };
    client.onChat = [&](const Player& from, std::string_view text) {
        events.push_back(from.name + ": " + std::string(text));
    };
    client.onMessage = [&](const Message& message) { events.push_back(message.type + " " + message.text); };
    client.onValue = [&](std::string_view key, std::string_view value) {
        events.push_back(std::string(key) + "=" + std::string(value));
    };
}

} // namespace

void Pipe::cut() {
    upStalled = downStalled = false;
    for (DelayLine<Item>* line : {&up, &down}) {
        while (line->pop(HUGE_VAL)) {
        }
        line->push(Socket::CloseReason{}, now_);
    }
}

std::unique_ptr<Network> Rig::networkFor(Machine& machine) {
    return std::make_unique<RigNetwork>(*this, machine);
}

Machine& Rig::add(ClientOptions options, Conditions conditions, int tickRate) {
    auto machine = std::make_unique<Machine>();
    machine->conditions = conditions;
    return start(std::move(machine), std::move(options), tickRate);
}

Machine& Rig::load(const std::string& stored, ClientOptions options) {
    auto machine = std::make_unique<Machine>();
    machine->tab.stored = stored;
    return start(std::move(machine), std::move(options), 60);
}

std::string Rig::unload(Machine& machine) {
    machine.tab.onPageHide();
    machine.hidden = true;
    return machine.tab.stored;
}

Machine& Rig::start(std::unique_ptr<Machine> made, ClientOptions options, int tickRate) {
    Machine& machine = *machines_.emplace_back(std::move(made));
    machine.world = std::make_unique<World>(WorldOptions{.tickRate = tickRate});
    machine.tickAt = now + random.range(0, 1.0 / 60);
    machine.client = std::make_unique<Client>(*machine.world, std::move(options), networkFor(machine));
    recordEvents(*machine.client, machine.events);
    return machine;
}

std::shared_ptr<Pipe> Rig::dial(Conditions conditions, const std::string& url) {
    Pipe& pipe = *pipes_.emplace_back(std::make_shared<Pipe>(now, conditions, random));
    std::string_view room = url;
    takeUntil(room, "=");
    Handshake handshake{std::string(takeUntil(room, "&"))};
    pipe.service = route ? route(url, handshake) : lobby.get();
    if (pipe.service)
        pipe.service->opened(pipe, handshake, now);
    else
        pipe.close(CloseCode::Lost, "refused");
    return pipes_.back();
}

void Rig::carry() {
    for (const auto& pipe : pipes_) {
        while (const auto item = pipe->served && !pipe->upStalled ? pipe->up.pop(now) : std::nullopt) {
            if (const auto* message = std::get_if<std::string>(&*item)) {
                pipe->service->received(*pipe, *message, now);
            } else {
                pipe->served = false;
                pipe->service->closed(*pipe, std::get<Socket::CloseReason>(*item).code, now);
            }
        }
    }
    std::erase_if(pipes_, [](const auto& pipe) { return !pipe->served; });
    while (const auto due = requests_.pop(now))
        lobby->answer(due->first, storeIsAway ? StorageResult{"the database is away"} : store.run(due->second, date),
                      now);
}

void Rig::run(double seconds) {
    constexpr double instant = 0.002;
    for (const double end = now + seconds - instant / 2; now < end;) {
        now += instant;
        carry();
        if (now >= advanceAt_) {
            advanceAt_ += 1 / advanceRate;
            lobby->advance(now);
        }
        for (const auto& machine : machines_) {
            for (; machine->client && now >= machine->tickAt;
                 machine->tickAt += machine->world->deltaTime() / machine->pace) {
                if (machine->hidden)
                    machine->network->wake();
                else
                    machine->world->step(
                        [&](double) { machine->tick ? machine->tick() : machine->client->update(machine->controls); });
            }
        }
    }
}

bool Rig::runUntil(const std::function<bool()>& done, double seconds) {
    for (const double end = now + seconds; !done() && now < end;) run(0.002);
    return done();
}

void Rig::restart() {
    for (const auto& pipe : std::exchange(pipes_, {})) pipe->cut();
    const auto takeRequest = [this](std::uint64_t id, StorageRequest request) {
        if (request.op == StorageRequest::Op::Record)
            recordings[request.key] += request.text;
        else
            requests_.push({id, std::move(request)}, now);
    };
    lobby = std::make_unique<Lobby>(LobbyOptions{[this](const std::string& line) { log.push_back(line); },
                                                 [this](std::string_view credential) { return identify(credential); },
                                                 takeRequest});
}

} // namespace limner::net
