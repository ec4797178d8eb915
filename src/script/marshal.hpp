#pragma once

#include "lifetime.hpp"
#include "saturated.hpp"
#include "writes.hpp"

#include <array>
#include <functional>
#include <list>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

// How values cross between JavaScript and C++, for the code that tools/bindgen generates. js/api/codecs.ts is the other
// side. It has checked every value, so addresses are alive and enumerators exist, but a number may be any.
namespace limner::script {

/// Reads what JavaScript has put on the argument stack: doubles, and the bytes of text between them.
class ArgumentReader {
public:
    explicit ArgumentReader(std::size_t index) : index_(index) {}

    double number();
    std::string text();

    template <class T>
    T* object() {
        T* given = objectAt<T>(take<std::size_t>());
        if constexpr (std::derived_from<T, Component> && !std::is_const_v<T>)
            if (given) noteHandled(*given);
        return given;
    }

    template <class T>
    T take() {
        T value{};
        read(*this, value);
        return value;
    }

private:
    std::size_t index_; // not a pointer, since a nested call may move the stack
};

/// Gives JavaScript a result, or a callback's arguments. As a parameter it lets templates find the generated overloads.
struct ResultWriter {
    static void number(double value);
    static void text(std::string_view value);
};

/// Makes the call of that index. It is generated.
void dispatch(std::size_t index, ArgumentReader& in);

/// main()'s arguments, from the page's address.
const std::vector<const char*>& pageArguments();

/// A JavaScript function, for as long as the core has it.
class Callback {
public:
    explicit Callback(int id) : id_(id) {}
    Callback(const Callback&) = delete;
    Callback& operator=(const Callback&) = delete;
    ~Callback();

    /// Calls it with what has been written. Nothing if it threw or gave the wrong type, which has been logged.
    std::optional<ArgumentReader> invoke() const;

private:
    int id_;
};

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <Scalar T>
void read(ArgumentReader& in, T& to) {
    const double value = in.number();
    if constexpr (std::is_same_v<T, char>)
        to = static_cast<char>(saturated<unsigned char>(value));
    else if constexpr (std::is_floating_point_v<T> || std::is_same_v<T, bool>)
        to = static_cast<T>(value);
    else if constexpr (std::is_same_v<T, std::uint64_t>)
        to = std::uint64_t{saturated<std::uint32_t>(value)} << 32 | saturated<std::uint32_t>(in.number());
    else if constexpr (sizeof(T) == 8)
        to = static_cast<T>(static_cast<std::int64_t>(std::abs(value) < 0x1p63 ? value : 0));
    else if constexpr (std::is_enum_v<T>)
        to = static_cast<T>(saturated<std::underlying_type_t<T>>(value));
    else if constexpr (std::is_same_v<T, std::uint32_t>) // `id | tileFlipX` is negative in JavaScript
        to = value < 0 ? static_cast<T>(saturated<std::int32_t>(value)) : saturated<T>(value);
    else
        to = saturated<T>(value);
}

template <Scalar T>
void write(ResultWriter /*out*/, T from) {
    if constexpr (std::is_enum_v<T>)
        ResultWriter::number(static_cast<double>(static_cast<std::underlying_type_t<T>>(from)));
    else
        ResultWriter::number(
            static_cast<double>(static_cast<std::conditional_t<std::is_same_v<T, char>, unsigned char, T>>(from)));
}

inline void writeBits(ResultWriter out, std::uint64_t from) {
    write(out, static_cast<std::uint32_t>(from >> 32));
    write(out, static_cast<std::uint32_t>(from));
}

inline void read(ArgumentReader& in, std::string& to) {
    to = in.text();
}

inline void write(ResultWriter /*out*/, std::string_view from) {
    ResultWriter::text(from);
}

/// Or a string would become a Color, a Font or a view, and the compiler could not choose.
inline void write(ResultWriter /*out*/, const std::string& from) {
    ResultWriter::text(from);
}

void read(ArgumentReader& in, Color& to); // which is generated
void read(ArgumentReader& in, Properties& to);
void write(ResultWriter out, const Properties& from);
void read(ArgumentReader& in, net::FieldValue& to);
void write(ResultWriter out, const net::FieldValue& from);
void read(ArgumentReader& in, net::Fields& to);
void write(ResultWriter out, const net::Fields& from);

/// What JavaScript may not change, it is given a copy of.
template <class T>
void write(ResultWriter out, T* from) {
    if constexpr (std::is_const_v<T> && std::is_copy_assignable_v<std::remove_const_t<T>>) {
        write(out, from != nullptr);
        if (from) write(out, *from);
    } else {
        write(out, reinterpret_cast<std::uintptr_t>(from));
    }
}

template <class Declared, class T>
void writeResult(ResultWriter out, T&& from) {
    using Bare = std::remove_cvref_t<Declared>;
    constexpr bool isConst = std::is_const_v<std::remove_reference_t<Declared>>;
    if constexpr (std::is_lvalue_reference_v<Declared> && !(isConst && std::is_copy_assignable_v<Bare>))
        write(out, &from);
    else if constexpr (!std::is_copy_assignable_v<Bare>)
        write(out, create<Bare>(std::forward<T>(from)));
    else
        write(out, std::as_const(from));
}

template <class T>
void read(ArgumentReader& in, Ref<T>& to) {
    T* target = in.object<T>();
    to = target ? Ref<T>(*target) : Ref<T>();
}

template <class T>
void read(ArgumentReader& in, T*& to) {
    to = in.object<T>();
}

template <class T>
void write(ResultWriter out, const Ref<T>& from) {
    write(out, from.get());
}

template <class T>
void read(ArgumentReader& in, std::optional<T>& to) {
    to = in.take<bool>() ? std::optional(in.take<T>()) : std::nullopt;
}

template <class T>
void write(ResultWriter out, const std::optional<T>& from) {
    write(out, from.has_value());
    if (from) write(out, *from);
}

template <class T>
void read(ArgumentReader& in, std::vector<T>& to) {
    to.resize(in.take<std::size_t>());
    for (T& item : to) read(in, item);
}

/// A count below 0 is of pixels, each with its bytes in one number.
void read(ArgumentReader& in, std::vector<Color>& to);

template <class T, std::size_t Size>
void read(ArgumentReader& in, std::array<T, Size>& to) {
    const auto items = in.take<std::vector<T>>();
    std::copy_n(items.begin(), std::min(items.size(), Size), to.begin());
}

template <class T>
void write(ResultWriter out, const std::vector<T>& from) {
    write(out, from.size());
    for (const T& item : from) write(out, item);
}

template <class T, std::size_t Size>
void write(ResultWriter out, const std::array<T, Size>& from) {
    write(out, std::vector<T>(from.begin(), from.end()));
}

/// A list of what cannot be copied, such as tiles, moves into objects of JavaScript's own.
template <class Declared, class T>
void writeResult(ResultWriter out, std::vector<T>&& from) {
    write(out, from.size());
    for (T& item : from) writeResult<T>(out, std::move(item));
}

template <class Declared, class T>
void writeResult(ResultWriter out, std::optional<T>&& from) {
    write(out, from.has_value());
    if (from) writeResult<T>(out, *std::move(from));
}

template <class T>
void read(ArgumentReader& in, std::map<std::string, T, std::less<>>& to) {
    for (auto count = in.take<std::size_t>(); count > 0; --count) read(in, to[in.text()]);
}

template <class T>
void write(ResultWriter out, const std::map<std::string, T, std::less<>>& from) {
    write(out, from.size());
    for (const auto& [name, item] : from) {
        write(out, name);
        write(out, item);
    }
}

/// For a container whose elements JavaScript changes in place.
template <class Container>
void writeAddresses(ResultWriter out, Container& from) {
    write(out, from.size());
    for (auto& item : from) {
        if constexpr (requires { item.second; }) {
            write(out, item.first);
            write(out, &item.second);
        } else {
            write(out, &item);
        }
    }
}

template <class... Choices>
void read(ArgumentReader& in, std::variant<Choices...>& to) {
    int index = in.take<int>();
    ((index-- == 0 ? void(to = in.take<Choices>()) : void()), ...);
}

template <class... Choices>
void write(ResultWriter out, const std::variant<Choices...>& from) {
    write(out, from.index());
    std::visit([out](const auto& choice) { write(out, choice); }, from);
}

/// JavaScript is not given a function back.
template <class Signature>
void write(ResultWriter /*out*/, const std::function<Signature>& /*from*/) {}

/// What a callback that must give a component gives when it has failed.
Component& standInComponent();

template <class Result, class... Arguments>
void read(ArgumentReader& in, std::function<Result(Arguments...)>& to) {
    const int id = in.take<int>();
    if (id == 0) return;
    to = [callback = std::make_shared<const Callback>(id)](Arguments... arguments) -> Result {
        // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the call may replace this function
        const auto alive = callback;
        (writeResult<Arguments>(ResultWriter(), std::forward<Arguments>(arguments)), ...);
        std::optional<ArgumentReader> result = alive->invoke();
        if constexpr (std::is_same_v<Result, Component&>)
            return result ? *result->object<Component>() : standInComponent();
        else if constexpr (!std::is_void_v<Result>)
            return result ? result->take<Result>() : Result{};
    };
}

} // namespace limner::script
