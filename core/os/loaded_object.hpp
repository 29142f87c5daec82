// Describes a program or shared library as the dynamic linker has mapped it. Only Linux has this.
#pragma once

#include <link.h>

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace ballast {

class LoadedObject {
 public:
  using Address = ElfW(Addr);
  using Symbol = ElfW(Sym);

  // Returns the objects in load order, starting with the program itself.
  static std::vector<LoadedObject> all();
  // Returns how many objects the process has loaded so far, including those that it has since unloaded.
  static std::uint64_t loads();

  // The name is empty for the program itself.
  [[nodiscard]] const char* file() const { return file_; }
  [[nodiscard]] bool contains(const void* address) const { return segment_at(address) != nullptr; }
  [[nodiscard]] bool needs(std::string_view start_of_name) const;
  [[nodiscard]] bool imports(std::string_view name) const;

  // Returns the symbol table entry of a function that this object itself exports, or null.
  [[nodiscard]] const Symbol* function(std::string_view name) const;
  [[nodiscard]] void* address_of(const Symbol& symbol) const {
    return reinterpret_cast<void*>(base_ + symbol.st_value);
  }

  struct Redirection {
    const Symbol* symbol;
    void* target;
  };
  // Patches the symbol table, so that the dynamic linker and dlsym resolve each symbol to its target from now on.
  // Returns false if the system forbids the change.
  [[nodiscard]] bool redirect(std::span<const Redirection> redirections) const;
  // Replaces each address that the dynamic linker has already bound in this object, unless `replacement` returns null.
  [[nodiscard]] bool rebind(const std::function<void*(void*)>& replacement) const;

 private:
  using Segment = ElfW(Phdr);
  using Relocation = ElfW(Rela);
  struct Change {
    Address* place;
    Address value;
  };

  explicit LoadedObject(const dl_phdr_info& info);

  [[nodiscard]] Address value_of(ElfW(Sxword) tag) const;
  template <class T>
  [[nodiscard]] const T* table(ElfW(Sxword) tag) const;
  [[nodiscard]] std::string_view name_of(const Symbol& symbol) const { return strings_ + symbol.st_name; }
  void for_each_binding(const std::function<void(const Relocation&, const Symbol&)>& action) const;
  [[nodiscard]] const Segment* segment_at(const void* address) const;
  [[nodiscard]] int protection_at(Address page) const;
  [[nodiscard]] bool write(std::vector<Change> changes) const;

  const char* file_;
  Address base_;
  std::span<const Segment> segments_;
  const ElfW(Dyn) * dynamic_ = nullptr;
  const Symbol* symbols_ = nullptr;
  const char* strings_ = nullptr;
  const std::uint32_t* gnu_hash_ = nullptr;
  const std::uint32_t* sysv_hash_ = nullptr;
};

}  // namespace ballast
