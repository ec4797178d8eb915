#include "line_breaker.hpp"

namespace limner {

LineBreaker::Break LineBreaker::next() {
    using enum LineClass;
    for (const std::size_t start = at_; at_ < text_.size();) {
        const auto [code, length] = codePointAt(text_, at_);
        const LineClass after = propertiesOf(code).line;
        const bool isWithinWord = after == AL && before_ == AL && !followsJoiner_; // most text, and it changes no state
        if (!isWithinWord) {
            if (at_ > start && allowsBreakBefore(after, at_ + length)) break;
            advance(after);
        }
        at_ += length;
    }
    return {at_, among<BK, CR, LF>(before_)};
}

bool LineBreaker::allowsBreakBefore(LineClass after, std::size_t end) const {
    using enum LineClass;
    if (among<BK, CR, LF>(before_)) return before_ != CR || after != LF; // LB4, LB5
    if (among<BK, CR, LF, SP, ZW>(after)) return false;                  // LB6, LB7
    if (beforeSpaces_ == ZW) return true;                                // LB8
    if (followsJoiner_ || isAttachedMark(after)) return false;           // LB8a, LB9
    if (among<CM, ZWJ>(after)) after = AL;                               // LB10

    if (after == WJ || among<WJ, GL>(before_)) return false;           // LB11, LB12
    if (after == GL && !among<SP, BA, HY>(before_)) return false;      // LB12a
    if (among<CL, CP, EX, IS, SY>(after)) return false;                // LB13
    if (among<OP, WideOP>(beforeSpaces_)) return false;                // LB14
    if (beforeSpaces_ == QU && among<OP, WideOP>(after)) return false; // LB15
    if (among<CL, CP>(beforeSpaces_) && after == NS) return false;     // LB16
    if (beforeSpaces_ == B2 && after == B2) return false;              // LB17
    if (before_ == SP) return true;                                    // LB18
    if (before_ == QU || after == QU) return false;                    // LB19
    if (before_ == CB || after == CB) return true;                     // LB20
    if (before_ == BB || among<BA, HY, NS, IN>(after)) return false;   // LB21, LB22
    if (twoBefore_ == HL && among<HY, BA>(before_)) return false;      // LB21a
    if (before_ == SY && after == HL) return false;                    // LB21b
    if (hasHalfFlag_ && after == RI) return false;                     // LB30a
    if (before_ == EB && after == EM) return false;                    // LB30b
    return !continuesWord(after) && !continuesNumber(after, end);
}

/// LB23, LB24, and LB26 to LB30.
bool LineBreaker::continuesWord(LineClass after) const {
    using enum LineClass;
    switch (before_) {
    case AL:
    case HL: return among<AL, HL, NU, PR, PO, OP>(after);
    case NU: return among<AL, HL, OP>(after);
    case PR: return among<AL, HL, ID, EB, EM, JL, JV, JT, H2, H3>(after);
    case PO:
    case IS: return among<AL, HL>(after);
    case CP: return among<AL, HL, NU>(after);
    case ID:
    case EB:
    case EM: return after == PO;
    case JL: return among<JL, JV, H2, H3, PO>(after);
    case JV:
    case H2: return among<JV, JT, PO>(after);
    case JT:
    case H3: return among<JT, PO>(after);
    default: return false;
    }
}

/// LB25.
bool LineBreaker::continuesNumber(LineClass after, std::size_t end) const {
    using enum LineClass;
    if (after == NU) return number_ == Number::Open || among<PR, PO, HY>(before_);
    if (among<PR, PO>(after)) return number_ != Number::None;
    if (!among<PR, PO>(before_) || !among<OP, WideOP>(after)) return false;
    while (end < text_.size()) { // as in "$(5)"
        const auto [code, length] = codePointAt(text_, end);
        if (const LineClass next = propertiesOf(code).line; !among<CM, ZWJ>(next)) return next == NU;
        end += length;
    }
    return false;
}

bool LineBreaker::isAttachedMark(LineClass after) const {
    using enum LineClass;
    return among<CM, ZWJ>(after) && !among<BK, CR, LF, SP, ZW>(before_);
}

void LineBreaker::advance(LineClass after) {
    using enum LineClass;
    followsJoiner_ = after == ZWJ;
    if (isAttachedMark(after)) return;
    if (among<CM, ZWJ>(after)) after = AL;

    if (after == NU || (number_ == Number::Open && among<SY, IS>(after)))
        number_ = Number::Open;
    else
        number_ = number_ == Number::Open && among<CL, CP>(after) ? Number::Closed : Number::None;
    hasHalfFlag_ = after == RI && !hasHalfFlag_;
    twoBefore_ = before_;
    before_ = after;
    if (after != SP) beforeSpaces_ = after;
}

} // namespace limner
