#pragma once

#include <string>

namespace hashlanes::files::os {

// How many CPUs' worth of time the Linux control groups in `membership` allow, rounded up.
unsigned cpu_quota(const std::string& membership, const std::string& mount);

} // namespace hashlanes::files::os
