#pragma once

#include "peer.h"

#include <vector>

namespace bench {

// The implementations that were found as packages at build time.
std::vector<hashlanes_peer> installed_peers();

} // namespace bench
