#pragma once

#include "sum/commands/feed.hpp"

namespace sum {

// Checks entries against their files, whether they come from manifests or from --expect.
class checking : public feed {
public:
    explicit checking(const invocation& asked) : feed{asked}, judge_{judge_of(asked, false)} {}

    bool run_to_verdict() {
        hash_all();
        return judge_.conclude();
    }

protected:
    judge& verdicts() { return judge_; }
    // Its claims, in the order of their lines, get one verdict for each line.
    void check(entry listed, std::string path);

    // True if it has dealt with an entry whose file does not exist.
    virtual bool take_missing(const entry& /*listed*/) { return false; }
    virtual void explain_mismatch(const entry& listed, const claim& failed,
                                  const checksum& computed) = 0;

private:
    void take(const hashlanes::file_result& result) override;
    void take_line(const entry& listed, std::span<const claim> line,
                   const hashlanes::file_result& result);

    judge judge_;
    std::deque<entry> pending_;
};

} // namespace sum
