#include "support/vector_file.hpp"

#include <array>
#include <cstdio>
#include <map>
#include <string_view>

namespace test {
namespace {

using fields = std::map<std::string, std::string>;

fields split(std::string_view line) {
    fields result;
    while (!line.empty()) {
        const std::string_view field = line.substr(0, line.find_first_of(" \r\n"));
        if (const std::size_t equals = field.find('='); equals != std::string_view::npos) {
            result.emplace(field.substr(0, equals), field.substr(equals + 1));
        }
        line.remove_prefix(std::min(field.size() + 1, line.size()));
    }
    return result;
}

// Bytes that a line gives either in hex or as SEED:LENGTH.
buffer bytes_from(const std::string& hex, const std::string& generated) {
    if (!generated.empty()) {
        return random{std::stoull(generated)}.bytes(
            std::stoul(generated.substr(generated.find(':') + 1)));
    }
    buffer result;
    for (std::size_t i = 0; i < hex.size(); i += 2) {
        result.push_back(static_cast<std::byte>(std::stoi(hex.substr(i, 2), nullptr, 16)));
    }
    return result;
}

std::string algorithm_name(const std::string& family, fields& line) {
    if (family == "cubehash") {
        const std::string variant = line["i"] + "+" + line["r"] + "/" + line["b"] + "+" + line["f"];
        const std::map<std::string, std::string> named{{"160+16/32+160", "cubehash-r2"},
                                                       {"16+16/32+32", "cubehash-r3"}};
        return (named.contains(variant) ? named.at(variant) : variant) + "-" + line["h"];
    }
    if (family == "highwayhash" || family == "hmac") {
        return family + "-" + line[family == "hmac" ? "hash" : "h"];
    }
    return family == "multimixer128" ? "multimixer-128" : family;
}

} // namespace

std::vector<known_answer> read_vector_file(const std::string& folder, const std::string& family) {
    const std::string path = folder + "/" + family + ".txt";
    std::vector<known_answer> answers;
    std::FILE* const file = std::fopen(path.c_str(), "r");
    if (file == nullptr) {
        return answers;
    }
    std::array<char, 4096> text{};
    for (int number = 1; std::fgets(text.data(), text.size(), file) != nullptr; ++number) {
        fields line = split(text.data());
        if (text[0] != '#' && !line.empty()) {
            answers.push_back({path + ":" + std::to_string(number), algorithm_name(family, line),
                               bytes_from(line["key"], line["keygen"]),
                               bytes_from(line["nonce"], ""), bytes_from(line["msg"], line["gen"]),
                               std::stoull("0" + line["zeros"]), line["fn"] == "f128",
                               line["edge"] == "empty", line["out"],
                               bytes_from(line["saved"], "")});
        }
    }
    static_cast<void>(std::fclose(file));
    return answers;
}

} // namespace test
