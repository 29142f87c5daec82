// Windows guards a file by a list of rights. These are the counterparts of the modes 600 and 700.
#pragma once

#include "core/os/windows/win32.hpp"

namespace ballast::windows {

// Returns the attributes for a new file or folder that only this user and the system can open.
SECURITY_ATTRIBUTES* for_this_user_alone();

// Returns whether no other user owns the file or folder, or can change it. Administrators are trusted, as root is.
bool only_we_can_write(const File& file);

// Gives `to` the rights that `from` has, if that exists.
void copy_rights(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace ballast::windows
