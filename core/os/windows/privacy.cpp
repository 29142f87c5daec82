#include "core/os/windows/privacy.hpp"

#include <aclapi.h>
#include <sddl.h>

#include <algorithm>
#include <array>

namespace ballast::windows {
namespace {

PSID this_user() {
  struct User {
    TOKEN_USER token;
    std::array<BYTE, SECURITY_MAX_SID_SIZE> identifier;
  };
  static const User* const user = [] {
    auto* const found = new User{};
    HANDLE token = nullptr;
    OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token);
    DWORD bytes = 0;
    GetTokenInformation(handle_of(owned(token)), TokenUser, found, sizeof(User), &bytes);
    return found;
  }();
  return user->token.User.Sid;
}

bool is_trusted(PSID who) {
  constexpr std::array groups{WinLocalSystemSid, WinBuiltinAdministratorsSid, WinCreatorOwnerRightsSid};
  return (this_user() != nullptr && EqualSid(who, this_user()) != FALSE) ||
         std::ranges::any_of(groups, [&](WELL_KNOWN_SID_TYPE group) { return IsWellKnownSid(who, group) != FALSE; });
}

bool lets_others_write(const ACE_HEADER& entry) {
  constexpr ACCESS_MASK changing = GENERIC_ALL | GENERIC_WRITE | FILE_WRITE_DATA | FILE_APPEND_DATA |
                                   FILE_DELETE_CHILD | DELETE | WRITE_DAC | WRITE_OWNER;
  if ((entry.AceFlags & INHERIT_ONLY_ACE) != 0 || entry.AceType == ACCESS_DENIED_ACE_TYPE) return false;
  // Any other kind of entry grants rights under conditions that we cannot judge.
  if (entry.AceType != ACCESS_ALLOWED_ACE_TYPE) return true;
  const auto& grant = reinterpret_cast<const ACCESS_ALLOWED_ACE&>(entry);
  return (grant.Mask & changing) != 0 && !is_trusted(const_cast<DWORD*>(&grant.SidStart));
}

}  // namespace

SECURITY_ATTRIBUTES* for_this_user_alone() {
  static SECURITY_ATTRIBUTES attributes = [] {
    SECURITY_ATTRIBUTES made{.nLength = sizeof(made)};
    wchar_t* text = nullptr;
    if (ConvertSidToStringSidW(this_user(), &text) == FALSE) return made;
    const Local<wchar_t> user(text);
    // The list inherits nothing, and gives all rights to the system and the user, also over what a folder will hold.
    const std::wstring rights = L"D:P(A;OICI;FA;;;SY)(A;OICI;FA;;;" + std::wstring(user.get()) + L")";
    ConvertStringSecurityDescriptorToSecurityDescriptorW(rights.c_str(), SDDL_REVISION_1, &made.lpSecurityDescriptor,
                                                         nullptr);
    return made;
  }();
  return &attributes;
}

bool only_we_can_write(const File& file) {
  PSID owner = nullptr;
  ACL* rights = nullptr;
  PSECURITY_DESCRIPTOR found = nullptr;
  if (!file || GetSecurityInfo(handle_of(file), SE_FILE_OBJECT, OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION,
                               &owner, nullptr, &rights, nullptr, &found) != ERROR_SUCCESS)
    return false;
  const Local<void> descriptor(found);
  // Without a list, as on a FAT disk, everyone has every right.
  if (owner == nullptr || rights == nullptr || !is_trusted(owner)) return false;
  for (DWORD index = 0; index < rights->AceCount; ++index) {
    void* entry = nullptr;
    if (GetAce(rights, index, &entry) == FALSE || lets_others_write(*static_cast<ACE_HEADER*>(entry))) return false;
  }
  return true;
}

void copy_rights(const std::filesystem::path& from, const std::filesystem::path& to) {
  PSECURITY_DESCRIPTOR found = nullptr;
  if (GetNamedSecurityInfoW(from.c_str(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr, nullptr, nullptr, nullptr,
                            &found) != ERROR_SUCCESS)
    return;
  const Local<void> descriptor(found);
  SetFileSecurityW(to.c_str(), DACL_SECURITY_INFORMATION, descriptor.get());
}

}  // namespace ballast::windows
