#pragma once

#include "files/batch.hpp"
#include "files/os/os.hpp"
#include "files/pool.hpp"

#include <chrono>
#include <span>

namespace hashlanes::files {

// Runs errands: finds and opens each file, hashes the small ones in a batch, and passes the
// others on as long files.
class opener {
public:
    opener(pool& shared, std::span<std::byte> memory) : pool_{shared}, batch_{memory} {}

    void run(errand& work);

private:
    using clock = std::chrono::steady_clock;
    enum class fate : std::uint8_t { finished, passed_on, is_barrier };

    [[nodiscard]] bool goes_on_with(const errand& work) const;
    fate begin(slot& next, errand& work);
    fate open(slot& next, const std::optional<os::file_info>& seen, errand& work);
    bool read_whole(slot& next, const os::file& opened, std::optional<os::file_info> before);
    void read_ahead(std::span<slot* const> coming);
    void enter_folder_of(std::span<slot* const> coming);

    pool& pool_;
    batch batch_;
    os::folder folder_;
    std::uint64_t bytes_read_ = 0;
};

} // namespace hashlanes::files
