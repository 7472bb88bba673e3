// MD5, SHA-1 and SHA-256 with one word of each stream per lane.

#include <hashlanes/detail/kernels/md.inl>
#include <hashlanes/detail/kernels/md5.inl>
#include <hashlanes/detail/kernels/sha1.inl>
#include <hashlanes/detail/kernels/sha256.inl>

template <class Word, std::size_t Groups = 1>
using md5_lanes = md_kernel<md_words<md5_rounds, Word, Groups>>;

template <class Word, std::size_t Groups = 1>
using sha1_lanes = md_kernel<md_words<sha1_rounds, Word, Groups>>;

template <class Word, std::size_t Groups = 1>
using sha256_lanes = md_kernel<md_words<sha256_rounds, Word, Groups>>;
