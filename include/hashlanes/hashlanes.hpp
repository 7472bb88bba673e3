#pragma once

// IWYU pragma: begin_exports
#include <hashlanes/algorithm.hpp>
#include <hashlanes/any.hpp>
#include <hashlanes/backend.hpp>
#include <hashlanes/column.hpp>
#include <hashlanes/crc.hpp>
#include <hashlanes/cubehash.hpp>
#include <hashlanes/digest.hpp>
#include <hashlanes/hasher.hpp>
#include <hashlanes/highwayhash.hpp>
#include <hashlanes/hmac.hpp>
#include <hashlanes/lemac.hpp>
#include <hashlanes/many.hpp>
#include <hashlanes/md5.hpp>
#include <hashlanes/multimixer.hpp>
#include <hashlanes/petitmac.hpp>
#include <hashlanes/sha1.hpp>
#include <hashlanes/sha256.hpp>
#include <hashlanes/sha512.hpp>
// IWYU pragma: end_exports
