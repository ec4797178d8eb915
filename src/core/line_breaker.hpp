#pragma once

#include "unicode.hpp"

namespace limner {

/// Finds where lines of UTF-8 may end, by the rules of UAX 14 for Unicode 15.0. Numbers are kept whole as in its
/// example 7, which Unicode's own tests assume.
class LineBreaker {
public:
    struct Break {
        std::size_t at; ///< The offset at which the next line would start.
        bool mandatory; ///< Whether a line feed or the like precedes it.
    };

    explicit LineBreaker(std::string_view text) : text_(text) {}

    /// The last break is at the end of the text.
    Break next();

private:
    /// How much of the pattern NU (NU | SY | IS)* (CL | CP)? has just passed.
    enum class Number : std::uint8_t { None, Open, Closed };

    /// `end` is where the code point of that class ends.
    bool allowsBreakBefore(LineClass after, std::size_t end) const;
    bool continuesNumber(LineClass after, std::size_t end) const;
    bool continuesWord(LineClass after) const;
    bool isAttachedMark(LineClass after) const;
    void advance(LineClass after);

    std::string_view text_;
    std::size_t at_ = 0;
    // These pass over combining marks. The start of the text acts as the end of a line.
    LineClass before_ = LineClass::BK;
    LineClass twoBefore_ = LineClass::BK;
    LineClass beforeSpaces_ = LineClass::BK;
    Number number_ = Number::None;
    bool followsJoiner_ = false;
    bool hasHalfFlag_ = false;
};

} // namespace limner
