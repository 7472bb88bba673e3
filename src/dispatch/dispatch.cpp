// The choice of kernels on this CPU.

#include "cpu/features.hpp"
#include "dispatch/choice.hpp"

#include <hashlanes/detail/dispatch.hpp>
#include <hashlanes/detail/error.hpp>

#include <algorithm>
#include <string>

namespace hashlanes::detail {

const kernel& choose_kernel(const family& all, backend pinned, std::size_t streams,
                            std::size_t size) noexcept {
    if (pinned != backend::automatic) {
        return pinned_kernel(all, pinned, streams);
    }
    return cheapest_kernel(all, cpu::usable_features(), profile_for(cpu::this_design()), streams,
                           size);
}

const kernel& remember_kernel(kernel_cache::slot& cached, const family& all, backend pinned,
                              std::size_t streams, std::size_t size) noexcept {
    const kernel& chosen = choose_kernel(all, pinned, streams, size);
    cached.store(&chosen, std::memory_order_relaxed);
    return chosen;
}

std::vector<backend> runnable_backends(const family& all) {
    std::vector<backend> runnable;
    for (const kernel& each : all.kernels) {
        if (cpu::can_run(cpu::usable_features(), each.origin) &&
            (runnable.empty() || runnable.back() != each.origin)) {
            runnable.push_back(each.origin);
        }
    }
    return runnable;
}

void require_runnable(const family& all, backend which) {
    if (which != backend::automatic &&
        (std::ranges::count(all.kernels, which, &kernel::origin) == 0 ||
         !cpu::can_run(cpu::usable_features(), which))) {
        fail(("hashlanes: this algorithm has no " + std::string{name_of(which)} +
              " backend on this CPU")
                 .c_str());
    }
}

} // namespace hashlanes::detail
