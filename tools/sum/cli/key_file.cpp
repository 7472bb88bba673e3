#include "sum/cli/key_file.hpp"

#include "sum/errors.hpp"
#include "sum/os/os.hpp"
#include "sum/text.hpp"

#include <hashlanes/any.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace sum {
namespace {

void wipe(std::span<std::byte> memory) {
    std::fill_n(static_cast<volatile std::byte*>(memory.data()), memory.size(), std::byte{0});
}

} // namespace

key_file::secret::~secret() { wipe(bytes); }

key_file::key_file(const std::string& path, std::size_t key_size) : size_{key_size} {
    os::file source;
    os::read_result got{1, source.open(path)};
    if (got.error != 0 && has_hex_run(path, 16)) { // It may be the key itself.
        throw usage_error{"key file: " + error_text(got.error) +
                          "; --key-file takes the name of a file, not the key"};
    }
    std::size_t length = 0;
    for (; got.error == 0 && got.size != 0 && length < content_.bytes.size(); length += got.size) {
        got = source.read(std::span{content_.bytes}.subspan(length));
    }
    if (got.error != 0) {
        throw std::runtime_error{"key file " + file_error(path, got.error)};
    }
    if (length == key_size) {
        return;
    }

    std::string_view text{reinterpret_cast<const char*>(content_.bytes.data()), length};
    std::string decoded;
    if (const encoding coded = encoding_of(text); coded != encoding::bytes) {
        text = decoded = utf16_to_utf8(text, coded).value_or("");
    }
    text = trimmed(text.substr(text.starts_with(utf8_bom) ? utf8_bom.size() : 0));
    auto parsed = hashlanes::any_digest::from_hex(text); // It takes constant time.
    wipe(std::as_writable_bytes(std::span{decoded}));
    if (!parsed || parsed->bytes().size() != key_size || length == content_.bytes.size()) {
        throw std::runtime_error{
            fmt::format("key file {}: it must hold exactly {} bytes, or {} hex digits",
                        shell_quoted(path), key_size, 2 * key_size)};
    }
    std::ranges::copy(parsed->bytes(), content_.bytes.begin());
    wipe(std::as_writable_bytes(std::span{&*parsed, 1}));
}

} // namespace sum
