#pragma once

// What the code for Windows shares.

#include "files/os/os.hpp"

#include <windows.h>

namespace hashlanes::files::os {

int last_error();
inline int error_of(BOOL succeeded) { return succeeded != 0 ? 0 : last_error(); }

std::wstring wide(const std::string& text);
// In a form that may be longer than MAX_PATH.
std::wstring wide_path(const std::string& path);

HANDLE handle_of(int descriptor);
DWORD at_most_a_gigabyte(std::size_t size);
int open_as(const std::string& path, DWORD access, DWORD disposition, file& opened,
            links rule = links::follow);

} // namespace hashlanes::files::os
