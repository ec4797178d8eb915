#pragma once

#include <array>
#include <cstdint>

namespace limner::pack {

constexpr std::uint32_t hashed(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t mixed = (a * 0x2f0b4c47 + b + 1) * 0x9e3779b1;
    return mixed ^ mixed >> 15;
}

/// Follows WebAssembly's instructions byte by byte, to tell what the next byte is likely to go with. It knows nothing
/// of sections: where bytes are no code, its contexts are merely poor, and it falls into step again by itself.
class Instructions {
public:
    static constexpr int contextCount = 11;

    /// The opcode whose operand comes next, or 0 before an opcode.
    std::uint32_t operandOf() const { return inOperands() ? opcode_ : 0; }
    /// What comes next: 0 for an opcode, 1 for a variable, and 2 for any other operand.
    int sort() const { return within(operandOf(), localGet, localTee) ? 1 : inOperands() ? 2 : 0; }
    /// The last whole instruction's opcode, and whether an operand comes next.
    std::uint32_t situation() const { return (opcodes_ & 0xff) * 2 + (inOperands() ? 1 : 0); }
    /// The last four bytes.
    std::uint32_t recent() const { return bytes_; }

    std::array<std::uint32_t, contextCount> contexts() const {
        const std::uint32_t here = inOperands() ? current_ : 0;
        const auto with = [here](std::uint32_t context) { return hashed(here, context); };
        return {here,
                with(opcodes_ & 0xff),
                with(stack_ & 0xffffff),
                with(opcodes_),
                with(last_),
                with(hashed(last_, beforeLast_)),
                with(hashed(uses_[local_], opcodes_ & 0xff)),
                with(written_),
                bytes_ & 0xff,
                bytes_ & 0xffff,
                with(accesses_[local_])};
    }

    void take(std::uint32_t byte) {
        bytes_ = bytes_ << 8 | byte;
        inOperands() ? takeOperand(byte) : takeOpcode(byte);
        if (inOperands()) return;
        if (opcode_ >= localGet && opcode_ <= localTee) local_ = byte;
        if (opcode_ > localGet && opcode_ <= localTee) uses_[written_ = byte] = makers_[byte] = opcodes_ & 0xff;
        if (within(opcode_, 0x28, 0x3e)) accesses_[local_] = current_;
        if (opcode_ == newFunction) uses_ = makers_ = accesses_ = {};
        followStack();
        opcodes_ = opcodes_ << 8 | opcode_;
        beforeLast_ = last_;
        last_ = current_;
    }

private:
    static constexpr std::uint32_t branchTable = 0x0e, localGet = 0x20, localTee = 0x22, bulk = 0xfc, simd = 0xfd;
    /// No instruction, but the end of the mark that js/tools/pack.ts puts before each function.
    static constexpr std::uint32_t newFunction = 0xc7;

    static bool within(std::uint32_t value, std::uint32_t first, std::uint32_t last) {
        return value - first <= last - first;
    }
    bool inOperands() const { return numbersLeft_ > 0 || bytesLeft_ > 0; }

    /// Roughly: a call or a branch is taken to empty it, and an unknown instruction to replace its top.
    void followStack() {
        const std::uint32_t op = opcode_;
        if (op == localTee || op == 0x02) return; // or a block
        const bool reads = op == localGet || within(op, 0x41, 0x44);
        const bool takesOne = op == 0x21 || op == 0x1a || op == 0x0d;
        const bool stores = within(op, 0x36, 0x3e);
        const bool takesTwo = within(op, 0x46, 0x66) || within(op, 0x6a, 0x8a) || within(op, 0x92, 0x98) ||
                              within(op, 0xa0, 0xa6); // comparisons and arithmetic
        stack_ >>= reads ? 0 : op == 0x1b ? 24 : stores || takesTwo ? 16 : 8;
        if (takesOne || stores) return;
        const std::uint32_t maker = op == localGet && makers_[local_] != 0 ? makers_[local_] : op;
        stack_ = op <= 0x11 || op == newFunction ? 0 : stack_ << 8 | maker;
    }

    void takeOpcode(std::uint32_t byte) {
        if (opcode_ == localGet) uses_[local_] = (uses_[local_] << 8 | byte) & 0xffff;
        opcode_ = byte;
        current_ = hashed(0, byte);
        isFirst_ = true;
        if (within(byte, 0x02, 0x04) || within(byte, 0x0c, 0x0e) || byte == 0x10 || within(byte, 0x20, 0x24) ||
            within(byte, 0x3f, 0x42) || byte >= bulk)
            numbersLeft_ = 1; // blocks, branches, calls, variables, integers and prefixes
        if (byte == 0x11 || within(byte, 0x28, 0x3e)) numbersLeft_ = 2; // indirect calls, loads and stores
        if (within(byte, 0x43, 0x44)) bytesLeft_ = (byte - 0x42) * 4;   // floats
    }

    void takeOperand(std::uint32_t byte) {
        current_ = hashed(current_, byte);
        if (bytesLeft_ > 0)
            --bytesLeft_;
        else if (byte < 128)
            --numbersLeft_;
        if (isFirst_ && byte < 128) {
            if (opcode_ == branchTable) numbersLeft_ = byte + 1;
            if (opcode_ == bulk && within(byte, 10, 11)) numbersLeft_ = 12 - byte;
            if (opcode_ == simd && within(byte, 12, 13)) bytesLeft_ = 16;
            if (opcode_ == simd && within(byte, 21, 34)) numbersLeft_ = 1;
            if (opcode_ == simd && (byte <= 11 || within(byte, 84, 93))) numbersLeft_ = within(byte, 84, 91) ? 3 : 2;
        }
        isFirst_ = false;
    }

    std::uint32_t bytes_ = 0;
    std::uint32_t opcode_ = 0;
    std::uint32_t opcodes_ = 0;     // the last four that are whole
    std::uint32_t numbersLeft_ = 0; // of this instruction's operands: numbers in LEB128, and plain bytes
    std::uint32_t bytesLeft_ = 0;
    bool isFirst_ = false;
    std::uint64_t stack_ = 0;   // the opcodes that made the values on it
    std::uint32_t current_ = 0; // hashes of whole instructions
    std::uint32_t last_ = 0;
    std::uint32_t beforeLast_ = 0;
    std::uint32_t local_ = 0; // the variables last used and last written
    std::uint32_t written_ = 0;
    std::array<std::uint32_t, 256> uses_{}; // for each variable, what made it and took it lately, which tells its type
    std::array<std::uint32_t, 256> makers_{};   // the opcode that made it
    std::array<std::uint32_t, 256> accesses_{}; // the load or store that last followed it
};

} // namespace limner::pack
