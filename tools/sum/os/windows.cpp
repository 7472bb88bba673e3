#include "sum/os/os.hpp"

#include <algorithm>
#include <cerrno>
#include <climits>
#include <filesystem>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <shellapi.h>

namespace sum::os {
namespace {

int last_error() {
    const DWORD code = GetLastError();
    if (code == ERROR_INVALID_NAME || code == ERROR_PATH_NOT_FOUND) {
        return ENOENT;
    }
    const auto portable = std::system_category().default_error_condition(static_cast<int>(code));
    return portable.category() == std::generic_category() ? portable.value() : EIO;
}

int error_of(BOOL succeeded) { return succeeded != 0 ? 0 : last_error(); }

// Paths past MAX_PATH need to be absolute and to carry a prefix.
std::wstring wide(const std::string& path) {
    std::wstring text(path.size(), L'\0');
    const int size = static_cast<int>(path.size());
    text.resize(static_cast<std::size_t>(
        MultiByteToWideChar(CP_UTF8, 0, path.data(), size, text.data(), size)));
    std::error_code ignored;
    const std::wstring full = std::filesystem::absolute(text, ignored).native();
    return full.size() < MAX_PATH - 12 || full.starts_with(L"\\\\") ? text : L"\\\\?\\" + full;
}

std::string narrow(std::wstring_view text) {
    std::string bytes(3 * text.size(), '\0');
    bytes.resize(static_cast<std::size_t>(
        WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), bytes.data(),
                            static_cast<int>(bytes.size()), nullptr, nullptr)));
    return bytes;
}

HANDLE handle_of(int descriptor) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); // NOLINT(*-no-int-to-ptr)
}

int open_as(const std::string& path, DWORD access, DWORD disposition, file& opened) {
    HANDLE handle = CreateFileW(
        wide(path).c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
        disposition, FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_SEQUENTIAL_SCAN, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
        return last_error();
    }
    const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_BINARY);
    if (descriptor < 0) {
        CloseHandle(handle);
        return EMFILE;
    }
    opened = file{descriptor};
    return 0;
}

DWORD at_most_a_gigabyte(std::size_t size) {
    return static_cast<DWORD>(std::min<std::size_t>(size, 1 << 30));
}

read_result read_handle(HANDLE handle, std::span<std::byte> to, OVERLAPPED* where) {
    for (;;) {
        DWORD size = 0;
        if (ReadFile(handle, to.data(), at_most_a_gigabyte(to.size()), &size, where) == 0) {
            const DWORD code = GetLastError();
            return {0, code == ERROR_HANDLE_EOF || code == ERROR_BROKEN_PIPE ? 0 : last_error()};
        }
        // An empty write to a pipe that is still open is not the end.
        if (size != 0 || PeekNamedPipe(handle, nullptr, 0, nullptr, nullptr, nullptr) == 0) {
            return {size, 0};
        }
    }
}

std::uint64_t join(DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; }

} // namespace

file::~file() {
    if (descriptor_ > 2) {
        _close(descriptor_);
    }
}

int file::open(const std::string& path) {
    return open_as(path, GENERIC_READ, OPEN_EXISTING, *this);
}

int file::create(const std::string& path, const std::string&) {
    return open_as(path, GENERIC_WRITE | FILE_READ_ATTRIBUTES, CREATE_NEW, *this);
}

int file::inspect(file_info& info) const {
    info = {};
    if (GetFileType(handle_of(descriptor_)) != FILE_TYPE_DISK) {
        return 0;
    }
    BY_HANDLE_FILE_INFORMATION status{};
    const int error = error_of(GetFileInformationByHandle(handle_of(descriptor_), &status));
    FILE_BASIC_INFO times{};
    GetFileInformationByHandleEx(handle_of(descriptor_), FileBasicInfo, &times, sizeof times);
    info = {(status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? kind::directory
                                                                      : kind::regular,
            join(status.nFileSizeHigh, status.nFileSizeLow),
            static_cast<std::uint64_t>(times.LastWriteTime.QuadPart),
            static_cast<std::uint64_t>(times.ChangeTime.QuadPart),
            {status.dwVolumeSerialNumber, join(status.nFileIndexHigh, status.nFileIndexLow)}};
    return error;
}

bool file::is_terminal() const {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(descriptor_), &mode) != 0;
}

std::size_t file::terminal_width() const {
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    return GetConsoleScreenBufferInfo(handle_of(descriptor_), &screen) != 0
               ? static_cast<std::size_t>(screen.dwSize.X)
               : 80;
}

read_result file::read(std::span<std::byte> to) const {
    return read_handle(handle_of(descriptor_), to, nullptr);
}

read_result file::read_at(std::uint64_t offset, std::span<std::byte> to) const {
    OVERLAPPED where{};
    where.Offset = static_cast<DWORD>(offset);
    where.OffsetHigh = static_cast<DWORD>(offset >> 32);
    return read_handle(handle_of(descriptor_), to, &where);
}

read_result file::read_cached_at(std::uint64_t, std::span<std::byte>) const { return {0, ENOTSUP}; }

void file::read_ahead(std::uint64_t, std::uint64_t) const {
} // Files are opened for sequential scan.

bool file::read_would_wait() const {
    DWORD available = 0;
    return is_terminal() ||
           (PeekNamedPipe(handle_of(descriptor_), nullptr, 0, nullptr, &available, nullptr) != 0 &&
            available == 0);
}

void file::enlarge_pipe() const {} // Only a pipe's creator can.

std::uint64_t file::position() const {
    return static_cast<std::uint64_t>(std::max<long long>(_telli64(descriptor_), 0));
}

void file::seek(std::uint64_t offset) const {
    _lseeki64(descriptor_, static_cast<long long>(offset), SEEK_SET);
}

int file::write_all(std::string_view text) const {
    for (DWORD written = 0; !text.empty(); text.remove_prefix(written)) {
        if (WriteFile(handle_of(descriptor_), text.data(), at_most_a_gigabyte(text.size()),
                      &written, nullptr) == 0) {
            return last_error();
        }
    }
    return 0;
}

int file::sync() const { return error_of(FlushFileBuffers(handle_of(descriptor_))); }

int inspect(const std::string& path, file_info& info) {
    if (wide(path).starts_with(L"\\\\.\\")) { // Opening a named pipe would use up its connection.
        info = {};
        return 0;
    }
    file opened;
    const int error = open_as(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, opened);
    return error != 0 ? error : opened.inspect(info);
}

int list_directory(const std::string& path, std::vector<directory_entry>& entries) {
    WIN32_FIND_DATAW found{};
    HANDLE search = FindFirstFileW(wide(path + "/*").c_str(), &found);
    if (search == INVALID_HANDLE_VALUE) {
        return GetLastError() == ERROR_FILE_NOT_FOUND ? 0 : last_error();
    }
    do {
        const DWORD attributes = found.dwFileAttributes;
        const bool is_link = (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
                             IsReparseTagNameSurrogate(found.dwReserved0) != 0;
        const kind type =
            (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? kind::directory : kind::regular;
        if (std::string name = narrow(found.cFileName); name != "." && name != "..") {
            entries.push_back({std::move(name), is_link ? kind::other : type});
        }
    } while (FindNextFileW(search, &found) != 0);
    const int error = GetLastError() == ERROR_NO_MORE_FILES ? 0 : last_error();
    FindClose(search);
    return error;
}

int replace(const std::string& from, const std::string& to) {
    return error_of(MoveFileExW(wide(from).c_str(), wide(to).c_str(),
                                MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
}

bool is_absolute(std::string_view path) {
    return path.starts_with('/') || path.starts_with('\\') || (path.size() > 1 && path[1] == ':');
}

std::string_view path_separators() { return "/\\"; }

std::string without_links(const std::string& path) {
    std::error_code error;
    const std::filesystem::path resolved = std::filesystem::canonical(wide(path), error);
    return error ? path : narrow(resolved.native());
}

void remove(const std::string& path) { DeleteFileW(wide(path).c_str()); }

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

std::size_t atomic_write_size() { return 4096; }
unsigned usable_cpus() { return std::max(std::thread::hardware_concurrency(), 1U); }
unsigned affordable_threads() { return UINT_MAX; }
std::size_t spare_descriptors() { return 2000; } // The C runtime has at least 2,048.

} // namespace sum::os
