#include "sum/manifest/writer.hpp"

#include "sum/manifest/escapes.hpp"

namespace sum {

manifest_writer::manifest_writer(sink put, line_style style, const selection& choice,
                                 const std::optional<description>& described)
    : put_{std::move(put)}, style_{style},
      untagged_{choice.chosen().size() == 1 ? &choice.first() : nullptr} {
    if (described) {
        seal_.emplace(choice.key());
        this->put(first_line(*described));
    }
}

void manifest_writer::begin_file(const stamp& file) {
    if (seal_) {
        put(stamp_line(file));
    }
}

void manifest_writer::add(const method& how, const checksum& value, std::string_view name) {
    line_.clear();
    if (style_.form == layout::digest_only) {
        how.append(line_, value, style_.in_base64);
        return put(line_);
    }
    std::string escaped_name;
    if (!style_.ends_in_nul && needs_escapes(name)) {
        line_ += '\\';
        name = escaped_name = escaped(name);
    }
    if (style_.form == layout::tagged || &how != untagged_) {
        how.append(line_.append(how.tag).append(" (").append(name).append(") = "), value,
                   style_.in_base64);
    } else {
        how.append(line_, value, style_.in_base64);
        line_.append(style_.form == layout::binary ? " *" : "  ").append(name);
    }
    put(line_);
}

void manifest_writer::finish() {
    if (seal_) {
        put(seal_->last_line());
    }
}

void manifest_writer::put(std::string_view record) {
    if (seal_) {
        seal_->add(record);
    }
    put_(record, style_.ends_in_nul ? '\0' : '\n');
}

} // namespace sum
