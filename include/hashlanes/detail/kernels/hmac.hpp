#pragma once

#include <hashlanes/detail/bytes.hpp>
#include <hashlanes/detail/dispatch.hpp>

#include <array>
#include <cstddef>
#include <utility>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes::detail {

// HMAC (RFC 2104) as two passes of a hash's kernel. The initial state is the hash's after the inner
// key block. The context is the hash's own, then its state after the outer key block.
template <class Hash>
class hmac_kernel {
    static constexpr std::size_t block_size = Hash::shape.block_size;
    static constexpr std::size_t state_size = Hash::shape.state_size;
    static constexpr std::size_t outer_state = Hash::setup_size - state_size;

public:
    static constexpr std::size_t lanes = Hash::lanes;
    static constexpr geometry shape{block_size, state_size, Hash::shape.slack, true};
    static constexpr std::size_t setup_size = Hash::setup_size + state_size;

    static constexpr void absorb(const job* jobs, std::size_t size) { Hash::absorb(jobs, size); }

    HASHLANES_NOINLINE static constexpr void finish(const job* jobs) {
        std::array<bytes<state_size>, lanes> inner;
        std::array<job, lanes> pass;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const job& given = jobs[lane];
            pass[lane] = {
                given.state, given.context,     given.data, given.size, given.offset + block_size,
                nullptr,     inner[lane].data()};
        }
        Hash::finish(std::as_const(pass).data());
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const std::byte* const context = jobs[lane].context;
            pass[lane] = {context + outer_state, context,    inner[lane].data(),
                          digest_size(context),  block_size, nullptr,
                          jobs[lane].out};
        }
        Hash::finish(std::as_const(pass).data());
    }

    static constexpr void finish(row_jobs jobs) {
        const std::byte* const context = jobs.start->context;
        std::array<bytes<state_size>, lanes> inner;
        std::array<row, lanes> pass;
        common_start start{jobs.start->state, context, jobs.start->offset + block_size};
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            pass[lane] = {jobs[lane].data, jobs[lane].size, nullptr, inner[lane].data()};
        }
        Hash::finish(row_jobs{&start, pass.data()});
        start = {context + outer_state, context, block_size};
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            pass[lane] = {inner[lane].data(), digest_size(context), nullptr, jobs[lane].out};
        }
        Hash::finish(row_jobs{&start, pass.data()});
    }

private:
    static constexpr std::size_t digest_size(const std::byte* context) {
        return std::to_integer<std::size_t>(context[0]);
    }
};

} // namespace hashlanes::detail
HASHLANES_END_HIDDEN
