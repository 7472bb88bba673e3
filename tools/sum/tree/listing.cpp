#include "sum/tree/listing.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace sum {

std::string_view record::digest_bytes() const {
    return {reinterpret_cast<const char*>(digest), digest != nullptr ? how->size() : 0};
}

claim record::as_claim() const {
    return {how,
            {hashlanes::any_digest::from_bytes(digest_bytes()).value_or(hashlanes::any_digest{}),
             parts},
            0,
            size != unknown_size ? std::optional{size} : std::nullopt,
            vouches};
}

std::string_view listing::keep(std::string_view bytes) {
    if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < bytes.size()) {
        blocks_.emplace_back().reserve(std::max<std::size_t>(bytes.size(), 256 << 10));
    }
    std::string& block = blocks_.back().append(bytes);
    return std::string_view{block}.substr(block.size() - bytes.size());
}

const std::byte* listing::keep(const checksum& value) {
    return value.empty() ? nullptr
                         : reinterpret_cast<const std::byte*>(keep(bytes_of(value)).data());
}

// A file's records keep their order. Sorting indices takes far less memory than a stable sort.
void listing::sort() {
    if (std::ranges::is_sorted(records, {}, &record::key)) {
        return;
    }
    std::vector<std::size_t> source(records.size());
    std::iota(source.begin(), source.end(), 0);
    std::ranges::sort(source, {}, [&](std::size_t i) { return std::pair{records[i].key(), i}; });
    for (std::size_t start = 0; start < source.size(); ++start) {
        std::size_t at = start;
        for (; source[at] != start; at = std::exchange(source[at], at)) {
            std::swap(records[at], records[source[at]]);
        }
        source[at] = at;
    }
}

file_records listing::file_at(const std::deque<record>::const_iterator& first) const {
    if (first == records.end()) {
        return {first, first};
    }
    const auto is_another = [key = first->key()](const record& each) { return each.key() != key; };
    return {first, std::find_if(std::next(first), records.end(), is_another)};
}

file_records listing::find(std::string_view key, std::deque<record>::const_iterator hint) const {
    if (hint == records.end() || hint->key() != key) {
        hint = std::ranges::lower_bound(records, key, {}, &record::key);
    }
    return hint != records.end() && hint->key() == key ? file_at(hint) : file_records{hint, hint};
}

} // namespace sum
