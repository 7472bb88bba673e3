#pragma once

// How S3 and Dropbox cut files into parts.

#include "sum/methods/method.hpp"

namespace sum {

// Ten times what S3 allows.
inline constexpr std::uint64_t max_parts = 100'000;
// aws-cli uploads a smaller file in one piece, whatever its part size.
inline constexpr std::uint64_t s3_threshold = 8 << 20;

std::vector<hashlanes::digest_plan> s3_plans(const method& how, const checksum& expected,
                                             std::optional<std::uint64_t> size);
std::vector<hashlanes::digest_plan> dropbox_plans(const method& how, const checksum& expected,
                                                  std::optional<std::uint64_t> size);

} // namespace sum
