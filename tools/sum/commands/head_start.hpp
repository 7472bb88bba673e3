#pragma once

#include "sum/cli/options.hpp"
#include "sum/manifest/frame.hpp"
#include "sum/tree/inputs.hpp"

#include <atomic>
#include <future>
#include <optional>

namespace sum {

// Walks a tree on another thread while its manifest is loaded, which only one thread can do.
class head_start {
public:
    head_start(const options& given, const tree& where) : given_{given}, where_{where} {}
    head_start(const head_start&) = delete;
    head_start& operator=(const head_start&) = delete;
    ~head_start() { has_ended_ = true; }

    // Takes the manifest's description, as far as that is known by now.
    void begin(const std::optional<description>& described);
    // Once the tree has its final rules. If those are not the ones assumed, the walk starts over.
    inputs& finish();

private:
    const options& given_;
    const tree& where_;
    tree assumed_;
    std::optional<inputs> files_;
    std::atomic<bool> has_ended_{false};
    std::future<void> walking_; // Last, since its destructor waits for the thread.
};

} // namespace sum
