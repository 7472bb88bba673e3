#include <hashlanes/crc.hpp>
#include <hashlanes/detail/saved_state.hpp>

#include <algorithm>
#include <string>

namespace hashlanes::detail {
namespace {

// Every version begins with the magic and its number, and ends in a CRC of all before.
constexpr bytes<4> magic{std::byte{'h'}, std::byte{'l'}, std::byte{'s'}, std::byte{'t'}};
constexpr std::byte version{1};
constexpr std::size_t checksum_size = crc64nvme::digest_size();

using fingerprint = bytes<16>;
constexpr std::size_t fingerprint_at = magic.size() + 1;
constexpr std::size_t size_at = fingerprint_at + sizeof(fingerprint);
constexpr std::size_t state_at = size_at + sizeof(std::uint64_t);

// Not every algorithm has a name, but each has its own digests: here of 1, 2, ... zero bytes.
fingerprint fingerprint_of(const saved_algorithm& alg) {
    bytes<sizeof(fingerprint) + max_digest_size> digests{};
    for (std::size_t at = 0, size = 1; at < sizeof(fingerprint); at += alg.digest_size, ++size) {
        const fingerprint zeros{};
        const job probe{alg.how.initial_state, alg.how.context, zeros.data(), size, 0, nullptr,
                        &digests[at]};
        spread(alg.how.one_stream().finish_one, probe);
    }
    fingerprint first;
    std::copy_n(digests.begin(), first.size(), first.begin());
    return first;
}

void refuse_keys(const saved_algorithm& alg) {
    if (alg.how.kernels->shape.keyed) {
        fail("hashlanes: a keyed hasher cannot be saved or restored, since its state is a secret");
    }
}

} // namespace

std::vector<std::byte> save_progress(const saved_algorithm& alg, const job& progress) {
    refuse_keys(alg);
    // Hashers buffer different amounts. What they save must not depend on that.
    bytes<max_state_size> state;
    const job tail = absorb_whole_blocks(alg.how, progress, alg.block_size, state.data());
    const std::size_t tail_at = state_at + alg.how.kernels->shape.state_size;

    std::vector<std::byte> saved(tail_at + tail.size + checksum_size);
    copy_bytes<std::byte>(magic, saved.data());
    saved[magic.size()] = version;
    copy_bytes<std::byte>(fingerprint_of(alg), &saved[fingerprint_at]);
    store_little<std::uint64_t>(&saved[size_at], tail.offset + tail.size);
    copy_bytes<std::byte>({tail.state, tail_at - state_at}, &saved[state_at]);
    copy_bytes<std::byte>({tail.data, tail.size}, &saved[tail_at]);
    const std::span body{saved.data(), tail_at + tail.size};
    copy_bytes(span_of(hash(crc64nvme{}, body)), &saved[body.size()]);
    return saved;
}

std::optional<job> read_progress(const saved_algorithm& alg, std::span<const std::byte> saved) {
    refuse_keys(alg);
    if (saved.size() < fingerprint_at + checksum_size) {
        return std::nullopt;
    }
    const std::span body = saved.first(saved.size() - checksum_size);
    if (!equal_bytes(body.first(magic.size()), magic) ||
        !equal_bytes(saved.last(checksum_size), span_of(hash(crc64nvme{}, body)))) {
        return std::nullopt;
    }
    if (const std::byte found = body[magic.size()]; found != version) {
        fail(("hashlanes: this state was saved in format " +
              std::to_string(std::to_integer<int>(found)) +
              ", and this release reads only format 1")
                 .c_str());
    }
    const std::size_t tail_at = state_at + alg.how.kernels->shape.state_size;
    if (body.size() < tail_at ||
        !equal_bytes(body.subspan(fingerprint_at, sizeof(fingerprint)), fingerprint_of(alg))) {
        return std::nullopt;
    }
    const auto size = load_little<std::uint64_t>(&body[size_at]);
    const std::span tail = body.subspan(tail_at);
    if (tail.size() != size % alg.block_size) {
        return std::nullopt;
    }
    return job{&body[state_at],    alg.how.context, tail.data(), tail.size(),
               size - tail.size(), nullptr,         nullptr};
}

} // namespace hashlanes::detail
