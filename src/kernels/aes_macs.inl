// LeMac and PetitMac with one stream per slice.

#include <hashlanes/detail/kernels/aes_mac.inl>
#include <hashlanes/detail/kernels/lemac.inl>
#include <hashlanes/detail/kernels/petitmac.inl>

template <class V, std::size_t Groups = 1>
using lemac_lanes = aes_mac_kernel<lemac_rounds<V>, Groups>;

template <class V, std::size_t Groups = 1>
using petitmac_lanes = aes_mac_kernel<petitmac_rounds<V>, Groups>;

template <class Wide>
using lemac_stream = aes_mac_kernel<lemac_rounds<v128>, 1, Wide>;

template <class Wide>
using petitmac_stream = aes_mac_kernel<petitmac_rounds<v128>, 1, Wide>;
