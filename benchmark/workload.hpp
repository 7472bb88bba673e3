#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bench {

using view = std::span<const std::byte>;
using messages = std::vector<view>;

inline constexpr std::size_t kib = 1024;
inline constexpr std::size_t mib = 1024 * kib;
inline constexpr std::size_t batch_size = 96;

// Random bytes, page-aligned, and the same for every contender.
view key_material();
view data(std::size_t size);
// As much of the key material as the algorithm takes.
view key_for(std::string_view algorithm);

// Messages that lie one after another, starting `offset` bytes into a page.
messages equal_messages(std::size_t count, std::size_t size, std::size_t offset = 0);
// 2,000 messages of log-normal length: sigma 1.3, median 4 KiB, a multiple of 32 bytes.
messages skewed_messages();
// 1,024 messages of 8 to 64 bytes, in an order that the branch predictor has to learn.
messages short_keys();

// A benchmark is named algorithm/case/contender. `make` runs only if it is selected.
struct workload {
    std::string name;
    std::function<messages()> make;
};

// Named "kind-size".
workload equal(const std::string& kind, std::size_t count, std::size_t size,
               std::size_t offset = 0);
// 65,536 strings of 8 to 55 bytes, end to end.
workload column_workload();
std::vector<workload> one_stream_workloads();
std::vector<workload> batch_workloads();

// Registers a benchmark. `prepare(messages)` gives the function to time, which hashes them all.
template <class Prepare>
void add(const std::string& algorithm, const workload& load, const std::string& contender,
         const Prepare& prepare) {
    const auto run = [make = load.make, prepare](benchmark::State& state) {
        const messages batch = make();
        auto hash_all = prepare(batch);
        if (!hash_all()) {
            return state.SkipWithError("this contender does not take this input");
        }
        for ([[maybe_unused]] auto _ : state) {
            hash_all();
            benchmark::ClobberMemory();
        }
        std::int64_t total = 0;
        for (const view message : batch) {
            total += std::ssize(message);
        }
        state.SetBytesProcessed(state.iterations() * total);
        state.counters["per_message"] = {static_cast<double>(batch.size()),
                                         benchmark::Counter::kIsIterationInvariantRate |
                                             benchmark::Counter::kInvert};
    };
    benchmark::RegisterBenchmark((algorithm + "/" + load.name + "/" + contender).c_str(), run);
}

void add_hashlanes();
void add_peers();
void print_profile();

} // namespace bench
