#include "support/catch.hpp"
#include "support/random.hpp"

#include "sum/methods/selection.hpp"
#include "sum/tree/diff.hpp"

#include <map>
#include <set>

namespace {

using namespace std::chrono_literals;
using sum::status;

struct file_state {
    std::size_t content;
    std::size_t time;
    bool is_unreadable;
};
using tree_state = std::map<std::string, file_state>;

tree_state random_tree(test::random& random, bool may_be_unreadable) {
    tree_state tree;
    for (std::size_t count = random.below(12); count > 0; --count) {
        const std::string name =
            std::array{"", "a/", "a-", "b/"}[random.below(4)] + std::to_string(random.below(4));
        tree[name] = {random.below(5), random.below(2), may_be_unreadable && random.below(10) == 0};
    }
    return tree;
}

sum::listing listing_of(const tree_state& tree, const sum::method& how, std::string_view prefix,
                        bool is_computed) {
    sum::listing made;
    for (const auto& [name, file] : std::views::reverse(tree)) {
        sum::record& next =
            made.records.emplace_back(sum::record{made.keep(std::string{prefix} + name)});
        next.is_computed = is_computed;
        next.is_unreadable = file.is_unreadable;
        if (!file.is_unreadable) {
            next.how = &how;
            next.digest =
                made.keep(sum::checksum{hash(how.algorithm, std::to_string(file.content))});
            next.size = 1;
            next.modified = hashlanes::file_time{std::chrono::hours{file.time}};
        }
    }
    made.sort();
    return made;
}

// What becomes of a name, moves aside.
status by_name(const std::string& name, const tree_state& before, const tree_state& after) {
    const auto old = before.find(name);
    const auto now = after.find(name);
    if (now == after.end()) {
        return after.contains("a/") && name.starts_with("a/") ? status::unreadable
                                                              : status::missing;
    }
    if (now->second.is_unreadable || old == before.end()) {
        return now->second.is_unreadable ? status::unreadable : status::added;
    }
    if (old->second.content == now->second.content) {
        return status::unchanged;
    }
    return old->second.time == now->second.time ? status::corrupt : status::changed;
}

} // namespace

TEST_CASE("a diff accounts for every file once, and finds every move") {
    const sum::selection choice{{{"md5"}}, {}};
    test::random random{3};
    std::set<status> seen;
    for (int round = 0; round < 2000; ++round) {
        const tree_state before = random_tree(random, false);
        tree_state after = random_tree(random, true);
        if (random.below(5) == 0) {
            std::erase_if(after, [](const auto& each) { return each.first.starts_with("a/"); });
            after["a/"] = {0, 0, true};
        }
        std::set<std::string> unreported;
        for (const tree_state& each : {before, after}) {
            std::ranges::copy(std::views::keys(each), std::inserter(unreported, unreported.end()));
        }
        std::string last;
        std::set<std::size_t> missing;
        std::set<std::size_t> added;
        CAPTURE(round);
        diff(listing_of(before, choice.first(), round % 2 == 0 ? "./" : "", false),
             listing_of(after, choice.first(), "", round % 3 != 0),
             [&](const sum::difference& file) {
                 const std::string name{sum::without_dot(file.name())};
                 REQUIRE((unreported.erase(name) == 1 && std::exchange(last, name) < name));
                 seen.insert(file.found);
                 if (file.found != status::moved) {
                     REQUIRE(file.found == by_name(name, before, after));
                 } else {
                     const std::string origin{file.before.front().key()};
                     REQUIRE(unreported.erase(origin) == 1);
                     REQUIRE((by_name(origin, before, after) == status::missing &&
                              by_name(name, before, after) == status::added));
                     REQUIRE(before.at(origin).content == after.at(name).content);
                 }
                 if (file.found == status::missing) {
                     missing.insert(before.at(name).content);
                 } else if (file.found == status::added) {
                     added.insert(after.at(name).content);
                 }
             });
        REQUIRE(unreported.empty());
        REQUIRE(std::ranges::none_of(missing,
                                     [&](std::size_t content) { return added.contains(content); }));
    }
    CHECK(seen.size() == 7);
}

TEST_CASE("a time is the same as what a coarser file system makes of it") {
    const hashlanes::file_time exact{1'700'000'001s + 123'456'789ns};
    const auto same = [&](std::chrono::nanoseconds time) {
        return sum::is_same_time(exact, hashlanes::file_time{time});
    };
    CHECK(same(1'700'000'001s + 123'456'700ns));
    CHECK(same(1'700'000'001s + 120ms));
    CHECK(same(1'700'000'001s));
    CHECK(same(1'700'000'002s));
    CHECK(!same(1'700'000'001s + 123'456'788ns));
    CHECK(!same(1'700'000'003s));
    CHECK(!same(1'700'000'004s));
    CHECK(!sum::is_same_time(sum::record::unknown_time, sum::record::unknown_time));
}
