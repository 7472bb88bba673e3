#include "sum/cli/key_file.hpp"

#include "sum/manifest/signs.hpp"
#include "sum/methods/text.hpp"
#include "sum/os/system.hpp"
#include "sum/report/errors.hpp"

#include <hashlanes/any.hpp>

#include <fmt/format.h>

namespace sum {
namespace {

void read_into(secret& content, const std::string& path) {
    os::file source;
    os::read_result got{1, source.open(path)};
    if (got.error != 0 && longest_hex_run(path) >= 16) { // It may be the key itself.
        throw usage_error{"key file: " + error_text(got.error) +
                          "; --key-file takes the name of a file, not the key"};
    }
    for (; got.error == 0 && got.size != 0 && content.size < content.storage.size();
         content.size += got.size) {
        got = source.read(std::span{content.storage}.subspan(content.size));
    }
    if (got.error != 0) {
        throw std::runtime_error{"key file " + file_error(path, got.error)};
    }
}

// Leaves `key` empty unless `content` is hex.
void decode_hex(const secret& content, secret& key) {
    std::string_view text{reinterpret_cast<const char*>(content.storage.data()), content.size};
    std::string decoded;
    if (const encoding coded = encoding_of(text); coded != encoding::bytes) {
        text = decoded = utf16_to_utf8(text, coded).value_or("");
    }
    auto parsed = hashlanes::any_digest::from_hex(trimmed(without_bom(text))); // In constant time.
    wipe(std::as_writable_bytes(std::span{decoded}));
    if (parsed && content.size < content.storage.size()) {
        key.take_from(*parsed);
    }
}

} // namespace

std::shared_ptr<const secret> read_key_file(const std::string& path, std::size_t size,
                                            bool is_for_writing) {
    auto as_bytes = std::make_shared<secret>();
    auto as_hex = std::make_shared<secret>();
    read_into(*as_bytes, path);
    decode_hex(*as_bytes, *as_hex);
    const auto fits = [size](const secret& key) {
        return size != 0 ? key.size == size : key.size == 16 || key.size == 32 || key.size == 64;
    };
    if (fits(*as_hex)) {
        return as_hex;
    }
    // Hex of half the length has half the strength. What was written with it must still verify.
    const bool is_short_hex = as_hex->size != 0;
    if (fits(*as_bytes) && !(is_short_hex && is_for_writing)) {
        return as_bytes;
    }
    const std::string wanted = size != 0 ? fmt::format("{} bytes, or {} hex digits", size, 2 * size)
                                         : "16, 32 or 64 bytes, or twice as many hex digits";
    throw std::runtime_error{"key file " +
                             about(path, (fits(*as_bytes) ? "its hex key is too short; " : "") +
                                             ("it must hold exactly " + wanted))};
}

} // namespace sum
