#pragma once

#include <hashlanes/backend.hpp>
#include <hashlanes/detail/algorithm_base.hpp>

#include <concepts>
#include <cstdint>
#include <vector>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes {

/// A hash function together with its key, if it has one.
template <class T>
concept algorithm = requires(const T& value) {
    typename T::traits;
    { recipe_of(value) } -> std::same_as<detail::recipe>;
};

/// The backends of `alg` that this CPU can run, the portable one first.
template <algorithm Algorithm>
[[nodiscard]] std::vector<backend> backends(const Algorithm& alg) {
    return detail::runnable_backends(*recipe_of(alg).kernels);
}

/// A copy of `alg` that runs on `which`. Throws unless `backends(alg)` lists it.
template <algorithm Algorithm>
[[nodiscard]] Algorithm with_backend(Algorithm alg, backend which) {
    detail::require_runnable(*recipe_of(alg).kernels, which);
    pin(alg, which);
    return alg;
}

template <algorithm Algorithm>
[[nodiscard]] kernel_choice chosen_kernels(const Algorithm& alg) noexcept {
    const detail::recipe recipe = recipe_of(alg);
    const detail::kernel& widest =
        detail::batch_kernel(*recipe.kernels, recipe.pinned, SIZE_MAX, SIZE_MAX);
    return {recipe.one_stream().origin, widest.origin, widest.lanes};
}

} // namespace hashlanes
HASHLANES_END_HIDDEN
