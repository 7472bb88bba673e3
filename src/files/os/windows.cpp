#include "files/os/windows.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <climits>
#include <filesystem>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <io.h>

namespace hashlanes::files::os {
namespace {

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

// Windows counts tenths of a microsecond from the year 1601.
file_time time_of(std::uint64_t ticks) {
    constexpr std::uint64_t to_1970 = 116'444'736'000'000'000;
    return file_time{std::chrono::nanoseconds{static_cast<std::int64_t>((ticks - to_1970) * 100)}};
}

bool is_link(const std::wstring& path) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) {
        return false;
    }
    WIN32_FIND_DATAW found{}; // Other reparse points, such as files in the cloud, are no links.
    FindClose(FindFirstFileW(path.c_str(), &found));
    return IsReparseTagNameSurrogate(found.dwReserved0) != 0;
}

} // namespace

int last_error() {
    const DWORD code = GetLastError();
    if (code == ERROR_INVALID_NAME || code == ERROR_PATH_NOT_FOUND) {
        return ENOENT;
    }
    const auto portable = std::system_category().default_error_condition(static_cast<int>(code));
    return portable.category() == std::generic_category() ? portable.value() : EIO;
}

std::wstring wide(const std::string& text) {
    std::wstring units(text.size(), L'\0');
    const int size = static_cast<int>(text.size());
    units.resize(static_cast<std::size_t>(
        MultiByteToWideChar(CP_UTF8, 0, text.data(), size, units.data(), size)));
    return units;
}

// A long path must be absolute and carry a prefix, which is another for a network share.
std::wstring wide_path(const std::string& path) {
    std::wstring text = wide(path);
    std::error_code ignored;
    const std::wstring full = std::filesystem::absolute(text, ignored).native();
    if (full.size() < MAX_PATH - 12 || full.starts_with(LR"(\\?\)") ||
        full.starts_with(LR"(\\.\)")) {
        return text;
    }
    return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

HANDLE handle_of(int descriptor) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); // NOLINT(*-no-int-to-ptr)
}

int open_as(const std::string& path, DWORD access, DWORD disposition, file& opened, links rule) {
    const std::wstring name = wide_path(path);
    if (path.find('\0') != std::string::npos) {
        return EINVAL;
    }
    if (rule == links::refuse && is_link(name)) {
        return ELOOP;
    }
    HANDLE handle = CreateFileW(
        name.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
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

file::~file() {
    if (owned_) {
        _close(descriptor_);
    }
}

int file::open(const std::string& path) {
    return open_as(path, GENERIC_READ, OPEN_EXISTING, *this);
}

int file::open_regular(const std::string& path, links rule, const folder&) {
    return open_as(path, GENERIC_READ, OPEN_EXISTING, *this, rule);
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
            time_of(static_cast<std::uint64_t>(times.LastWriteTime.QuadPart)),
            time_of(static_cast<std::uint64_t>(times.ChangeTime.QuadPart)),
            {status.dwVolumeSerialNumber, join(status.nFileIndexHigh, status.nFileIndexLow)}};
    return error;
}

bool file::is_terminal() const {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(descriptor_), &mode) != 0;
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

std::size_t file::read_cached_at(std::uint64_t, std::span<std::byte>) const { return 0; }

// Files are opened for sequential scan.
void file::read_ahead(std::uint64_t, std::uint64_t) const {}

void file::enlarge_pipe() const {} // Only a pipe's creator can.

void file::await_writers() const {}

std::uint64_t file::position() const {
    return static_cast<std::uint64_t>(std::max<long long>(_telli64(descriptor_), 0));
}

void file::seek(std::uint64_t offset) const {
    _lseeki64(descriptor_, static_cast<long long>(offset), SEEK_SET);
}

folder::folder(std::string_view path) : path_{path} {} // Windows opens files by whole paths.

int inspect(const std::string& path, file_info& info, links rule, const folder&) {
    info = {};
    if (path.starts_with(R"(\\.\)")) { // Opening a named pipe would use up its connection.
        return 0;
    }
    file opened;
    const int error = open_as(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, opened, rule);
    if (error == ELOOP && rule == links::refuse) {
        info.type = kind::link;
        return 0;
    }
    return error != 0 ? error : opened.inspect(info);
}

file_time file_clock() {
    FILETIME now{};
    GetSystemTimeAsFileTime(&now);
    return time_of(join(now.dwHighDateTime, now.dwLowDateTime));
}

std::uint64_t times_blocked() {
    static std::atomic<std::uint64_t> calls{0};
    return ++calls;
}

unsigned usable_cpus() { return std::max(std::thread::hardware_concurrency(), 1U); }
void send_to_another_cpu(std::thread&) {} // Windows gives threads their CPUs in rotation.
unsigned affordable_threads() { return UINT_MAX; }
std::size_t spare_descriptors() { return 2000; } // The C runtime has at least 2,048.

} // namespace hashlanes::files::os
