#include "marshal.hpp"

#include "bitmap.hpp"
#include "report_printer.hpp"
#include "strings.hpp"
#include "web/host.hpp"

#include <new>

namespace limner::script {

LIMNER_IMPORT(giveNumber) void giveNumber(double value);
LIMNER_IMPORT(giveText) void giveText(const char* text, std::size_t size);
/// Gives the index of the result on the argument stack, or -1.
LIMNER_IMPORT(invokeCallback) int invokeCallback(int id);
LIMNER_IMPORT(releaseCallback) void releaseCallback(int id);
/// Answers with each argument and a NUL.
LIMNER_IMPORT(readArguments) int readArguments();

namespace {

std::vector<double> stack;

void giveFailure(const char* message) {
    ResultWriter::text(message);
}

} // namespace

/// Gives its address, or null if there is no memory for so many doubles.
LIMNER_EXPORT(resizeStack) double* resizeStack(std::size_t size) try {
    stack.resize(size);
    stack.shrink_to_fit();
    return stack.data();
} catch (const std::exception&) {
    return nullptr;
}

/// Makes a call whose arguments start there on the stack. False if it threw, and the last text given is then the cause.
LIMNER_EXPORT(call) bool callFromScript(std::size_t index, std::size_t arguments) try {
    ArgumentReader in(arguments);
    dispatch(index, in);
    return true;
} catch (const std::bad_alloc&) {
    giveFailure(outOfMemory);
    return false;
} catch (const std::exception& error) {
    giveFailure(error.what());
    return false;
}

double ArgumentReader::number() {
    return stack[index_++];
}

std::string ArgumentReader::text() {
    const auto size = static_cast<std::size_t>(number());
    const auto* first = reinterpret_cast<const char*>(stack.data() + index_);
    index_ += (size + sizeof(double) - 1) / sizeof(double);
    return {first, size};
}

void ResultWriter::number(double value) {
    giveNumber(value);
}

void ResultWriter::text(std::string_view value) {
    giveText(value.data(), value.size());
}

Callback::~Callback() {
    releaseCallback(id_);
}

std::optional<ArgumentReader> Callback::invoke() const {
    const int result = invokeCallback(id_);
    return result < 0 ? std::nullopt : std::optional(ArgumentReader(result));
}

Component& standInComponent() {
    static Component standIn;
    return standIn;
}

const std::vector<const char*>& pageArguments() {
    static const std::string text = host::takeReply(readArguments());
    static const std::vector<const char*> arguments = [] {
        std::vector<const char*> all;
        for (std::string_view rest = text; !rest.empty();) all.push_back(takeUntil(rest, {"\0", 1}).data());
        return all;
    }();
    return arguments;
}

void read(ArgumentReader& in, std::vector<Color>& to) {
    const int count = in.take<int>();
    to.resize(std::abs(count));
    for (Color& color : to) color = count < 0 ? colorWithBytes(in.take<Pixel>()) : in.take<Color>();
}

void read(ArgumentReader& in, net::FieldValue& to) {
    read(in, to.value);
}

void write(ResultWriter out, const net::FieldValue& from) {
    write(out, from.value);
}

void read(ArgumentReader& in, net::Fields& to) {
    for (auto count = in.take<std::size_t>(); count > 0; --count) {
        const std::string name = in.text();
        to.set(name, in.take<net::FieldValue>());
    }
}

void write(ResultWriter out, const net::Fields& from) {
    write(out, from.all().size());
    for (const auto& [name, value] : from.all()) {
        write(out, name);
        write(out, value);
    }
}

void read(ArgumentReader& in, Properties& to) {
    for (auto count = in.take<std::size_t>(); count > 0; --count) {
        const std::string name = in.text();
        to.kinds[name] = in.take<Properties::Kind>();
        to.values[name] = in.text();
    }
}

void write(ResultWriter out, const Properties& from) {
    write(out, from.values.size());
    for (const auto& [name, value] : from.values) {
        const auto kind = from.kinds.find(name);
        write(out, name);
        switch (kind == from.kinds.end() ? Properties::Kind::Text : kind->second) {
        case Properties::Kind::Text: write(out, std::variant<std::string, double, bool>(value)); break;
        case Properties::Kind::Number: write(out, std::variant<std::string, double, bool>(from.number(name))); break;
        case Properties::Kind::Flag: write(out, std::variant<std::string, double, bool>(from.flag(name))); break;
        }
    }
}

} // namespace limner::script
