#pragma once

#include <string>

namespace sum::os {

// How many CPUs' worth of time the Linux control groups in `membership` allow, rounded up.
unsigned cpu_quota(const std::string& membership, const std::string& mount);

} // namespace sum::os
