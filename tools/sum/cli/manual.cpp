#include "sum/cli/manual.hpp"

#include "sum/cli/choose_method.hpp"
#include "sum/cli/option_table.hpp"
#include "sum/methods/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sum {
namespace {

constexpr std::string_view about_input = "With no FILE, or when FILE is -, read standard input.";
constexpr std::string_view about_status =
    "The exit status is 0 if every file was hashed or, when checking, if every listed file "
    "matched and there was at least one. Otherwise it is 1.";

std::string spelling(const option& which) {
    return fmt::format("{}--{}{}{}", which.letter != 0 ? fmt::format("-{}, ", which.letter) : "",
                       which.name, which.value.empty() ? "" : "=", which.value);
}

// For text that starts in column `indent`.
std::string wrapped(std::string_view text, std::size_t indent) {
    std::string lines;
    for (const std::size_t width = 79 - indent; text.size() > width;) {
        const std::size_t space = text.rfind(' ', width);
        lines += fmt::format("{}\n{:{}}", text.substr(0, space), "", indent);
        text.remove_prefix(space + 1);
    }
    return lines.append(text) + "\n";
}

std::string roff(std::string_view text) {
    std::string safe;
    for (const char c : text) {
        safe += c == '-' ? "\\-" : std::string{c};
    }
    return safe;
}

template <class Heading, class Item>
std::string option_list(const tool& self, Heading heading, Item item) {
    std::string text;
    std::string_view group;
    for (const option& each : options_of(self)) {
        if (!each.help.empty()) {
            text += std::exchange(group, each.group) != each.group ? heading(each.group) : "";
            text += item(each);
        }
    }
    return text;
}

} // namespace

std::string help_text(const tool& self) {
    std::string text = fmt::format("Usage: {0} [OPTION]... [FILE]...\n"
                                   "  or:  {0} [OPTION]... --update|--audit MANIFEST [DIR]...\n"
                                   "  or:  {0} [OPTION]... --diff OLD NEW\n"
                                   "Print or check {1}.\n{2}\n",
                                   self.name, self.summary, about_input);
    text += self.caution.empty() ? "" : wrapped(self.caution, 0);
    text += option_list(
        self, [](std::string_view group) { return fmt::format("\n{}:\n", group); },
        [](const option& each) {
            const std::string padded = (each.letter != 0 ? "" : "    ") + spelling(each);
            return fmt::format("  {:<23} {}", padded, wrapped(each.help, 26));
        });
    text += "\nExamples:\n";
    for (const example& each : examples_of(self)) {
        text += fmt::format("  {:<30}{}\n", each.purpose, each.command);
    }
    return text + "\n" + wrapped(about_status, 0);
}

std::string man_page(const tool& self) {
    std::string text = fmt::format(
        ".TH {0} 1 \"\" \"hashlanes " HASHLANES_VERSION "\" \"User Commands\"\n"
        ".SH NAME\n{1} \\- print or check {2}\n"
        ".SH SYNOPSIS\n.B {1}\n[\\fIOPTION\\fR]... [\\fIFILE\\fR]...\n"
        ".SH DESCRIPTION\nPrint or check {2}, in the formats of\n.BR sha256sum (1).\n{3}\n{4}"
        ".SH OPTIONS\n",
        upper_case(self.name), self.name, roff(self.summary), roff(about_input),
        self.caution.empty() ? "" : fmt::format(".PP\n{}\n", self.caution));
    text += option_list(
        self, [](std::string_view group) { return fmt::format(".SS {}\n", group); },
        [](const option& each) {
            return fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(spelling(each)), roff(each.help));
        });
    text += ".SH EXAMPLES\n";
    for (const example& each : examples_of(self)) {
        text += fmt::format(".TP\n{}:\n.B {}\n", each.purpose, roff(each.command));
    }
    return fmt::format("{}.SH EXIT STATUS\n{}\n", text, about_status);
}

std::string bash_completion(const tool& self) {
    std::vector<std::string> words;
    std::string cases;
    for (const option& each : options_of(self)) {
        if (each.help.empty()) {
            continue;
        }
        words.push_back(fmt::format("--{}", each.name));
        if (each.value.empty() || each.value == "FILE" || each.value == "MANIFEST") {
            continue; // The shell's own completion of file names follows.
        }
        std::string source = "compopt +o default 2>/dev/null";
        if (each.value == "NAME") {
            source = fmt::format(R"(mapfile -t COMPREPLY < <(compgen -W "{}" -- "$word"))",
                                 fmt::join(listed_names(), " "));
        } else if (each.value == "DIR") {
            source = "compopt +o default -o dirnames 2>/dev/null";
        }
        cases += fmt::format("    {}{}) {} ;;\n",
                             each.letter != 0 ? fmt::format("-{} | ", each.letter) : "",
                             words.back(), source);
    }
    return fmt::format(R"bash(# shellcheck shell=bash
_{0}() {{
    local word=$2 before=$3
    [[ $before == = ]] && before=${{COMP_WORDS[COMP_CWORD - 2]}}
    COMPREPLY=()
    case $before in
{1}    *) [[ $word == -* ]] && mapfile -t COMPREPLY < <(compgen -W "{2}" -- "$word") ;;
    esac
    return 0
}}
complete -o default -F _{0} {0}
)bash",
                       self.name, cases, fmt::join(words, " "));
}

std::string version_text(const tool& self) {
    std::string text = fmt::format("{} (hashlanes) " HASHLANES_VERSION "\n", self.name);
    for (const std::string& name :
         self.algorithm.empty() ? listed_names() : std::vector{std::string{self.algorithm}}) {
        const selection choice = choose_method({self.name, name, ""}, {});
        const method& how = choice.first();
        const hashlanes::kernel_choice kernels = hashlanes::chosen_kernels(how.algorithm);
        if (how.info.scheme == nullptr) {
            text += fmt::format("{}: {} for one stream, {} for many ({} at a time)\n",
                                how.algorithm.name(), name_of(kernels.one_stream),
                                name_of(kernels.many_streams), kernels.lanes);
        }
    }
    return text;
}

} // namespace sum
