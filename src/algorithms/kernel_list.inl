// The functions through which a `kernel` enters a kernel class. They are compiled in its target
// region, so that they can take it inline.

template <backend Origin, class Kernel>
class entry_points {
    static_assert(Kernel::lanes <= max_lanes && std::has_single_bit(Kernel::shape.block_size) &&
                  std::max(Kernel::lanes, queue_depth) * Kernel::shape.state_size <=
                      max_lanes_state);

    HASHLANES_INLINE static void prepare() {
        if constexpr (Origin >= backend::sse2 && Origin < backend::avx2) {
            cpu::clear_upper_halves();
        }
    }

    static void absorb(const job* jobs, std::size_t size) {
        prepare();
        Kernel::absorb(jobs, size);
    }

    HASHLANES_FLATTEN HASHLANES_NOINLINE static void
    finish_one(const std::byte* state, const std::byte* context, const std::byte* data,
               std::size_t size, std::uint64_t offset, std::byte* out, const std::byte* nonce) {
        prepare();
        const job only{state, context, data, size, offset, nonce, out};
        Kernel::finish(&only);
    }

    template <class Jobs>
    static void finish_all(Jobs jobs, std::size_t count) {
        if constexpr (Kernel::lanes == 1) {
            for (std::size_t i = 0; i < count; ++i) {
                spread(&finish_one, jobs[i]);
            }
        } else if constexpr (prepare(); requires { Kernel::finish_all(jobs, count); }) {
            Kernel::finish_all(jobs, count);
        } else {
            for (std::size_t first = 0; first < count; first += Kernel::lanes) {
                Kernel::finish(jobs + first);
            }
        }
    }

public:
    static consteval kernel entry() {
        kernel made{Origin, Kernel::lanes, &absorb, nullptr, &finish_all, &finish_all, nullptr};
        if constexpr (Kernel::lanes == 1) {
            made.finish_one = &finish_one;
        }
        if constexpr (requires { Kernel::expand(nullptr, nullptr); }) {
            made.expand = &Kernel::expand;
        }
        return made;
    }
};

// One backend's kernels for one algorithm, the narrowest first.
template <backend Origin, class... Kernels>
struct kernel_list {
    static constexpr std::size_t size = sizeof...(Kernels);

    template <template <class> class As>
    static consteval void append(kernel*& to) {
        ((*to++ = entry_points<Origin, As<Kernels>>::entry()), ...);
    }
};
