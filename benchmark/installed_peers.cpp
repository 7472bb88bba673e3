// Adapters for the libraries that distributions package. The build defines HAVE_* for those found.

#include "peers.hpp"

#include <hashlanes/detail/endian.hpp>

#include <array>
#include <cstdint>
#include <cstring>

#ifdef HAVE_OPENSSL
#define OPENSSL_SUPPRESS_DEPRECATED // The old calls skip EVP's overhead, so they are the faster.
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/md5.h>
#include <openssl/sha.h>
#endif
#ifdef HAVE_HIGHWAYHASH
#include <highwayhash/c_bindings.h>
#include <highwayhash/highwayhash_target.h>
#include <highwayhash/instruction_sets.h>
#endif
#ifdef HAVE_ISAL
#include <isa-l/crc.h>
#endif
#ifdef HAVE_IPSEC_MB
#include <intel-ipsec-mb.h>
#endif
#ifdef HAVE_XXHASH
#include <xxh_x86dispatch.h>
#endif

namespace bench {
namespace {

#ifdef HAVE_OPENSSL
template <class Context, auto Init, auto Update, auto Final>
int openssl(const void*, const void* message, std::size_t size, void* digest) {
    Context context;
    Init(&context);
    Update(&context, message, size);
    return Final(static_cast<unsigned char*>(digest), &context);
}

// The context keeps the compressed key from one message to the next.
int openssl_hmac_sha256(const void* key, const void* message, std::size_t size, void* digest) {
    static HMAC_CTX* const context = [key] {
        HMAC_CTX* const fresh = HMAC_CTX_new();
        HMAC_Init_ex(fresh, key, SHA256_DIGEST_LENGTH, EVP_sha256(), nullptr);
        return fresh;
    }();
    HMAC_Init_ex(context, nullptr, 0, nullptr, nullptr);
    HMAC_Update(context, static_cast<const unsigned char*>(message), size);
    return HMAC_Final(context, static_cast<unsigned char*>(digest), nullptr);
}

int openssl_sha3(const void*, const void* message, std::size_t size, void* digest) {
    return EVP_Digest(message, size, static_cast<unsigned char*>(digest), nullptr, EVP_sha3_256(),
                      nullptr);
}
#endif

#ifdef HAVE_HIGHWAYHASH
template <class Result>
int google_highwayhash(const void* key, const void* message, std::size_t size, void* digest) {
    highwayhash::InstructionSets::Run<highwayhash::HighwayHash>(
        *static_cast<const highwayhash::HHKey*>(key), static_cast<const char*>(message), size,
        static_cast<Result*>(digest));
    return 1;
}

int google_siphash(const void* key, const void* message, std::size_t size, void* digest) {
    *static_cast<std::uint64_t*>(digest) =
        SipHashC(static_cast<const std::uint64_t*>(key), static_cast<const char*>(message), size);
    return 1;
}
#endif

#ifdef HAVE_ISAL
template <bool Castagnoli>
int isal_crc32(const void*, const void* message, std::size_t size, void* digest) {
    auto* const bytes = static_cast<unsigned char*>(const_cast<void*>(message));
    hashlanes::detail::store_big<std::uint32_t>(
        static_cast<std::byte*>(digest), Castagnoli
                                             ? ~crc32_iscsi(bytes, static_cast<int>(size), ~0U)
                                             : crc32_gzip_refl(0, bytes, size));
    return 1;
}
#endif

#ifdef HAVE_IPSEC_MB
// Its AVX2 code, and whatever it would pick on this CPU.
template <bool Avx2>
IMB_MGR* ipsec_manager() {
    static IMB_MGR* const manager = [] {
        IMB_MGR* const fresh = alloc_mb_mgr(Avx2 ? IMB_FLAG_SHANI_OFF : 0);
        Avx2 ? init_mb_mgr_avx2(fresh) : init_mb_mgr_auto(fresh, nullptr);
        return imb_get_errno(fresh) == 0 ? fresh : nullptr;
    }();
    return manager;
}

template <IMB_HASH_ALG Algorithm, std::size_t DigestSize, bool Avx2>
int ipsec_mb(const void* const* messages, std::size_t size, std::size_t count, void* digests) {
    IMB_MGR* const manager = ipsec_manager<Avx2>();
    if (manager == nullptr) {
        return 0;
    }
    std::size_t completed = 0;
    for (std::size_t i = 0; i < count; ++i) {
        IMB_JOB* job = IMB_GET_NEXT_JOB(manager);
        job->cipher_mode = IMB_CIPHER_NULL;
        job->cipher_direction = IMB_DIR_ENCRYPT;
        job->chain_order = IMB_ORDER_HASH_CIPHER;
        job->hash_alg = Algorithm;
        job->src = static_cast<const std::uint8_t*>(messages[i]);
        job->hash_start_src_offset_in_bytes = 0;
        job->msg_len_to_hash_in_bytes = size;
        job->auth_tag_output = static_cast<std::uint8_t*>(digests) + i * DigestSize;
        job->auth_tag_output_len_in_bytes = DigestSize;
        for (job = IMB_SUBMIT_JOB(manager); job != nullptr; job = IMB_GET_COMPLETED_JOB(manager)) {
            completed += job->status == IMB_STATUS_COMPLETED ? 1 : 0;
        }
    }
    while (const IMB_JOB* job = IMB_FLUSH_JOB(manager)) {
        completed += job->status == IMB_STATUS_COMPLETED ? 1 : 0;
    }
    return completed == count ? 1 : 0; // It refuses 64 KiB and more.
}
#endif

#ifdef HAVE_XXHASH
int xxh3(const void*, const void* message, std::size_t size, void* digest) {
    *static_cast<XXH128_hash_t*>(digest) = XXH3_128bits(message, size);
    return 1;
}
#endif

} // namespace

std::vector<hashlanes_peer> installed_peers() {
    return {
#ifdef HAVE_OPENSSL
        {"md5", "openssl", openssl<MD5_CTX, MD5_Init, MD5_Update, MD5_Final>, nullptr, nullptr},
        {"sha1", "openssl", openssl<SHA_CTX, SHA1_Init, SHA1_Update, SHA1_Final>, nullptr, nullptr},
        {"sha256", "openssl", openssl<SHA256_CTX, SHA256_Init, SHA256_Update, SHA256_Final>,
         nullptr, nullptr},
        {"sha512", "openssl", openssl<SHA512_CTX, SHA512_Init, SHA512_Update, SHA512_Final>,
         nullptr, nullptr},
        {"hmac-sha256", "openssl", openssl_hmac_sha256, nullptr, nullptr},
        {"sha3-256", "openssl", openssl_sha3, nullptr, nullptr},
#endif
#ifdef HAVE_HIGHWAYHASH
        {"highwayhash-64", "google", google_highwayhash<highwayhash::HHResult64>, nullptr, nullptr},
        {"highwayhash-256", "google", google_highwayhash<highwayhash::HHResult256>, nullptr,
         nullptr},
        {"siphash", "google", google_siphash, nullptr, nullptr},
#endif
#ifdef HAVE_ISAL
        {"crc32", "isa-l", isal_crc32<false>, nullptr, nullptr},
        {"crc32c", "isa-l", isal_crc32<true>, nullptr, nullptr},
#endif
#ifdef HAVE_IPSEC_MB
        {"sha1", "ipsec-mb", nullptr, nullptr, ipsec_mb<IMB_AUTH_SHA_1, 20, false>},
        {"sha256", "ipsec-mb", nullptr, nullptr, ipsec_mb<IMB_AUTH_SHA_256, 32, false>},
        {"sha512", "ipsec-mb", nullptr, nullptr, ipsec_mb<IMB_AUTH_SHA_512, 64, false>},
        {"sha1", "ipsec-mb-avx2", nullptr, nullptr, ipsec_mb<IMB_AUTH_SHA_1, 20, true>},
        {"sha256", "ipsec-mb-avx2", nullptr, nullptr, ipsec_mb<IMB_AUTH_SHA_256, 32, true>},
#endif
#ifdef HAVE_XXHASH
        {"xxh3-128", "xxhash", xxh3, nullptr, nullptr},
#endif
    };
}

} // namespace bench
