#include "sum/os/system.hpp"

#include "files/os/windows.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>

#include <io.h>

#include <bcrypt.h>
#include <shellapi.h>
#include <shlwapi.h>

namespace sum::os {
namespace {

std::string narrow(std::wstring_view text) {
    std::string bytes(3 * text.size(), '\0');
    bytes.resize(static_cast<std::size_t>(
        WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), bytes.data(),
                            static_cast<int>(bytes.size()), nullptr, nullptr)));
    return bytes;
}

} // namespace

// Reads and writes go straight to the handles, so they are binary. `argv` has lost its Unicode.
std::vector<std::string_view> start_process(int, char**) {
    SetConsoleOutputCP(CP_UTF8);
    static std::vector<std::string> arguments;
    int count = 0;
    wchar_t** const words = CommandLineToArgvW(GetCommandLineW(), &count);
    std::transform(words, words + count, std::back_inserter(arguments), narrow);
    LocalFree(static_cast<void*>(words));
    return {arguments.begin(), arguments.end()};
}

int close_standard_output() { return _close(1) == 0 ? 0 : errno; }

std::size_t terminal_width(const file& terminal) {
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    return GetConsoleScreenBufferInfo(handle_of(terminal.descriptor()), &screen) != 0
               ? static_cast<std::size_t>(screen.dwSize.X)
               : 80;
}

bool read_would_wait(const file& source) {
    DWORD available = 0;
    HANDLE pipe = handle_of(source.descriptor());
    return source.is_terminal() ||
           (PeekNamedPipe(pipe, nullptr, 0, nullptr, &available, nullptr) != 0 && available == 0);
}

int write_all(const file& destination, std::string_view text) {
    for (DWORD written = 0; !text.empty(); text.remove_prefix(written)) {
        if (WriteFile(handle_of(destination.descriptor()), text.data(),
                      at_most_a_gigabyte(text.size()), &written, nullptr) == 0) {
            return last_error();
        }
    }
    return 0;
}

std::size_t atomic_write_size() { return 4096; }

int list_directory(const std::string& path, const entry_taker& each) {
    WIN32_FIND_DATAW found{};
    HANDLE search = FindFirstFileW(wide_path(path + "/*").c_str(), &found);
    if (search == INVALID_HANDLE_VALUE) {
        return GetLastError() == ERROR_FILE_NOT_FOUND ? 0 : last_error();
    }
    bool goes_on = true;
    do {
        const DWORD attributes = found.dwFileAttributes;
        const bool is_link = (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
                             IsReparseTagNameSurrogate(found.dwReserved0) != 0;
        const kind type =
            (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? kind::directory : kind::regular;
        const std::string name = narrow(found.cFileName);
        goes_on = name == "." || name == ".." || each(name, is_link ? kind::link : type);
    } while (goes_on && FindNextFileW(search, &found) != 0);
    const int error = !goes_on || GetLastError() == ERROR_NO_MORE_FILES ? 0 : last_error();
    FindClose(search);
    return error;
}

// The system's * would match a slash too, so the two must have equally many.
bool matches_glob(const std::string& glob, const std::string& path) {
    return std::ranges::count(glob, '/') == std::ranges::count(path, '/') &&
           PathMatchSpecW(wide(path).c_str(), wide(glob).c_str()) != 0;
}

bool is_absolute(std::string_view path) {
    return path.starts_with('/') || path.starts_with('\\') || (path.size() > 1 && path[1] == ':');
}

std::string_view path_separators() { return "/\\"; }

std::string in_generic_form(std::string path) {
    if (!path.starts_with(R"(\\?\)") &&
        !path.starts_with(R"(\\.\)")) { // Those are taken literally.
        std::ranges::replace(path, '\\', '/');
    }
    return path;
}

std::string without_links(const std::string& path) {
    std::error_code error;
    const std::filesystem::path resolved = std::filesystem::canonical(wide_path(path), error);
    return error ? path : narrow(resolved.native());
}

int check_writable(const std::string& path) {
    file opened;
    return open_as(path, GENERIC_WRITE, OPEN_EXISTING, opened);
}

int create(const std::string& path, const std::string&, file& created) {
    return open_as(path, GENERIC_WRITE | FILE_READ_ATTRIBUTES, CREATE_NEW, created);
}

int sync(const file& written) {
    return error_of(FlushFileBuffers(handle_of(written.descriptor())));
}

// A file that no one else may open, and that goes when it is closed.
file lock_directory(const std::string& directory) {
    const std::wstring name = wide_path(directory + "/.hashlanes-lock.tmp");
    for (int attempt = 0; attempt < 1000; ++attempt, Sleep(10)) {
        HANDLE handle = CreateFileW(name.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                                    FILE_FLAG_DELETE_ON_CLOSE, nullptr);
        if (handle != INVALID_HANDLE_VALUE) {
            return file{_open_osfhandle(reinterpret_cast<std::intptr_t>(handle), 0)};
        }
    }
    return {};
}

int replace(const std::string& from, const std::string& to, const file&) {
    return error_of(MoveFileExW(wide_path(from).c_str(), wide_path(to).c_str(),
                                MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
}

void remove(const std::string& path) { DeleteFileW(wide_path(path).c_str()); }

void remove_if_killed(const char* path) {
    static const char* volatile doomed_path = nullptr;
    doomed_path = path;
    SetConsoleCtrlHandler(
        [](DWORD) -> BOOL {
            if (const char* const doomed = doomed_path) {
                remove(std::string{doomed});
            }
            return FALSE;
        },
        TRUE);
}

int fill_with_random(std::span<std::byte> bytes) {
    const NTSTATUS status =
        BCryptGenRandom(nullptr, reinterpret_cast<PUCHAR>(bytes.data()),
                        static_cast<ULONG>(bytes.size()), BCRYPT_USE_SYSTEM_PREFERRED_RNG);
    return status == 0 ? 0 : EIO;
}

} // namespace sum::os
