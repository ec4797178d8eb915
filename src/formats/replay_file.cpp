#include "replay_file.hpp"

#include <utility>

namespace limner {
namespace {

constexpr FileFormat replayFormat{"LIMNPLAY", 1, "replay"};

/// A record's tag. An input's tag is its index in InputEvent, so new kinds of event may only be appended there.
enum class Record : std::uint8_t { TickEnded = 64, TickUnfinished, Flag };

template <class Stream, class Small>
void transferByte(Stream& stream, Small& value) {
    auto byte = static_cast<std::uint8_t>(value);
    stream.varint(byte);
    value = static_cast<Small>(byte);
}

template <class Stream, class Wide>
void transferWide(Stream& stream, Wide& value) {
    auto low = static_cast<std::uint32_t>(value);
    auto high = static_cast<std::uint32_t>(static_cast<std::uint64_t>(value) >> 32);
    stream.varint(low);
    stream.varint(high);
    value = static_cast<Wide>(std::uint64_t{high} << 32 | low);
}

/// One routine both writes and reads each kind of input.
template <class Stream>
struct InputFields {
    Stream& stream;

    template <class... Fields>
    void all(Fields&... fields) {
        (one(fields), ...);
    }
    void one(auto& small) { transferByte(stream, small); }
    void one(int& value) { stream.integer(value); }
    void one(std::int64_t& value) { transferWide(stream, value); }
    void one(double& value) { stream.number(value); }

    void operator()(event::KeyChange& e) { all(e.key, e.down); }
    void operator()(event::Typed& e) { all(e.byte); }
    void operator()(event::MouseMove& e) { all(e.at.x, e.at.y); }
    void operator()(event::MouseChange& e) { all(e.button, e.down); }
    void operator()(event::Wheel& e) { all(e.notches); }
    void operator()(event::TouchChange& e) { all(e.id, e.at.x, e.at.y, e.down); }
    void operator()(event::PadPlug& e) { all(e.pad, e.connected); }
    void operator()(event::PadChange& e) { all(e.pad, e.button, e.down); }
    void operator()(event::PadMove& e) { all(e.pad, e.axis, e.value); }
    void operator()(event::FocusLost& /*e*/) {}
    void operator()(event::FocusGained& /*e*/) {}
    void operator()(event::KeyLabel& e) { all(e.place, e.key); }
    void operator()(event::Handheld& /*e*/) {}
};

template <std::size_t... Kinds>
InputEvent blankInput(std::size_t kind, std::index_sequence<Kinds...> /*all*/) {
    InputEvent input;
    ((kind == Kinds ? void(input.emplace<Kinds>()) : void()), ...);
    return input;
}

void put(Writer& out, Record record) {
    transferByte(out, record);
}

} // namespace

ReplayWriter::ReplayWriter(const ReplayStart& start) : pending_(replayFormat.header()) {
    Writer out(pending_);
    std::uint64_t seed = start.seed;
    out.bytes(start.game, 0);
    transferWide(out, seed);
    transfer(out, start.saves);
}

void ReplayWriter::flag(std::string_view name, std::int32_t value) {
    Writer out(pending_);
    put(out, Record::Flag);
    out.bytes(name, 0);
    out.integer(value);
}

void ReplayWriter::input(const InputEvent& event) {
    Writer out(pending_);
    out.varint(event.index());
    InputEvent copy = event;
    std::visit(InputFields<Writer>{out}, copy);
}

void ReplayWriter::endTick(std::uint32_t digest) {
    Writer out(pending_);
    put(out, Record::TickEnded);
    out.varint(digest);
    inTick_ = false;
}

ReplayWriter::Chunk ReplayWriter::nextChunk() {
    checksum_.add(pending_);
    chunk_ = pending_;
    Checksum forNow = checksum_;
    if (inTick_) {
        Writer out(chunk_);
        put(out, Record::TickUnfinished);
        forNow.add(std::string_view(chunk_).substr(pending_.size()));
    }
    chunk_ += forNow.trailer();
    const std::size_t offset = std::exchange(written_, written_ + pending_.size());
    pending_.clear();
    return {offset, chunk_};
}

ReplayReader::ReplayReader(std::string file) : file_(std::move(file)) {
    const CheckedFile found = checkFile(file_, replayFormat);
    problem_ = found.problem;
    if (!problem_.empty()) return;

    in_ = Reader(found.body);
    in_.bytes(start_.game, in_.left());
    transferWide(in_, start_.seed);
    transfer(in_, start_.saves);
    const Reader first = in_;
    for (Tick tick; next(tick);) ++tickCount_;
    if (!in_.finished()) problem_ = "it is damaged: its records cannot be read";
    in_ = first;
}

std::optional<std::int32_t> ReplayReader::flag(std::string_view name) const {
    const auto found = flags_.find(name);
    return found == flags_.end() ? std::nullopt : std::optional(found->second);
}

bool ReplayReader::next(Tick& tick) {
    constexpr std::size_t inputKinds = std::variant_size_v<InputEvent>;
    constexpr std::size_t mostInputs = 1'000'000; // hours of them may wait through a pause
    tick.inputs.clear();
    tick.digest.reset();
    while (in_.left() > 0) {
        std::uint8_t kind = 0;
        in_.varint(kind);
        switch (static_cast<Record>(kind)) {
        case Record::TickEnded: in_.varint(tick.digest.emplace()); return in_.ok();
        case Record::TickUnfinished: in_.require(in_.left() == 0); return in_.ok();
        case Record::Flag: {
            std::string_view name;
            in_.bytes(name, in_.left());
            in_.integer(flags_[name]);
            continue;
        }
        }
        in_.require(kind < inputKinds && tick.inputs.size() < mostInputs);
        std::visit(InputFields<Reader>{in_},
                   tick.inputs.emplace_back(blankInput(kind, std::make_index_sequence<inputKinds>())));
    }
    return false;
}

} // namespace limner
