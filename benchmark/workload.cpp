#include "workload.hpp"

#include <hashlanes/any.hpp>

#include <algorithm>
#include <cstring>
#include <memory>
#include <random>

namespace bench {
namespace {

using sizes = std::vector<std::size_t>;

class random_pool {
public:
    random_pool(std::size_t size, std::uint64_t seed) : storage_(size / 8 + 512) {
        std::ranges::generate(storage_, std::mt19937_64{seed});
        void* start = storage_.data();
        std::size_t space = 8 * storage_.size();
        bytes_ = {static_cast<const std::byte*>(std::align(4096, size, start, space)), size};
    }

    [[nodiscard]] view bytes() const { return bytes_; }

private:
    std::vector<std::uint64_t> storage_;
    view bytes_;
};

template <class NextSize>
messages laid_out(std::size_t count, std::size_t offset, NextSize next_size) {
    sizes lengths(count);
    std::size_t total = offset;
    for (std::size_t& size : lengths) {
        total += size = next_size();
    }
    view rest = data(total).subspan(offset);
    messages batch;
    for (const std::size_t size : lengths) {
        batch.push_back(rest.first(size));
        rest = rest.subspan(size);
    }
    return batch;
}

std::string size_name(std::size_t size) {
    if (size % mib == 0) {
        return std::to_string(size / mib) + "MiB";
    }
    return size % kib == 0 ? std::to_string(size / kib) + "KiB" : std::to_string(size) + "B";
}

} // namespace

view key_material() {
    static const random_pool pool{mib, 1};
    return pool.bytes();
}

view key_for(std::string_view algorithm) {
    const auto info = hashlanes::any_algorithm::find(algorithm);
    return key_material().first(info ? std::min(info->key_size, mib) : 0);
}

view data(std::size_t size) {
    if (size <= 32 * mib) {
        static const random_pool small{32 * mib, 2};
        return small.bytes().first(size);
    }
    static const random_pool large{256 * mib, 3};
    return large.bytes().first(size);
}

messages equal_messages(std::size_t count, std::size_t size, std::size_t offset) {
    return laid_out(count, offset, [size] { return size; });
}

// NOLINTBEGIN(cert-msc32-c,cert-msc51-cpp): every run times the same lengths.
messages skewed_messages() {
    std::mt19937 generator{4};
    std::lognormal_distribution<> length{8.32, 1.3};
    return laid_out(2000, 0, [&] {
        return std::clamp<std::size_t>(static_cast<std::size_t>(length(generator)), 32, mib) / 32 *
               32;
    });
}

messages short_keys() {
    std::mt19937 generator{5};
    return laid_out(1024, 0, [&] { return 8 + generator() % 57; });
}

workload column_workload() {
    return {"column-8to55B", [] {
                std::mt19937 generator{6};
                return laid_out(65'536, 0, [&] { return 8 + generator() % 48; });
            }};
}
// NOLINTEND(cert-msc32-c,cert-msc51-cpp)

workload equal(const std::string& kind, std::size_t count, std::size_t size, std::size_t offset) {
    return {kind + "-" + size_name(size), [=] { return equal_messages(count, size, offset); }};
}

std::vector<workload> one_stream_workloads() {
    std::vector<workload> loads{{"one-8to64B", short_keys}};
    for (const std::size_t size : sizes{64, 1000, kib, 8 * kib, 64 * kib, 256 * kib, 256 * mib}) {
        loads.push_back(equal("one", 1, size));
    }
    loads.push_back(equal("one-unaligned", 1, 64 * kib, 1));
    return loads;
}

std::vector<workload> batch_workloads() {
    std::vector<workload> loads{{"many-8to64B", short_keys}, {"many-skewed", skewed_messages}};
    for (const std::size_t size : sizes{64, 1000, kib, 8 * kib, 64 * kib, 2 * mib}) {
        loads.push_back(equal("many", batch_size, size));
    }
    loads.push_back(equal("many-unaligned", batch_size, 64 * kib, 1));
    for (const std::size_t size : sizes{64 * kib, 2 * mib}) { // Not a power of two apart.
        loads.push_back({"many-scattered-" + size_name(size), [size] {
                             messages batch = equal_messages(batch_size, size + 4672);
                             std::ranges::for_each(batch,
                                                   [size](view& each) { each = each.first(size); });
                             return batch;
                         }});
    }
    loads.push_back(equal("2000", 2000, 9 * kib)); // As many bytes as the skewed ones.
    for (const std::size_t count : sizes{1, 2, 3, 5, 17}) {
        for (const std::size_t size : sizes{64, kib, 64 * kib}) {
            loads.push_back(equal(std::to_string(count), count, size));
        }
    }
    return loads;
}

} // namespace bench
