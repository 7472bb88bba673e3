#pragma once

#include "sum/methods/secret.hpp"

#include <cstddef>
#include <memory>
#include <string>

namespace sum {

// The key in a file that holds exactly its bytes, or its hex as any editor would save it. With a
// `size` of 0, it may have 16, 32 or 64 bytes. No message shows the file's content.
std::shared_ptr<const secret> read_key_file(const std::string& path, std::size_t size,
                                            bool is_for_writing);

} // namespace sum
