#pragma once

namespace limner::os {

bool stdinIsTerminal();
bool stderrIsTerminal();

/// Discards everything written to standard error while this object exists, including what libraries write.
class QuietStderr {
public:
    QuietStderr();
    QuietStderr(const QuietStderr&) = delete;
    QuietStderr& operator=(const QuietStderr&) = delete;
    ~QuietStderr();

private:
    int saved_;
};

} // namespace limner::os
