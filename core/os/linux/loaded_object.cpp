#include "core/os/loaded_object.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>

namespace ballast {
namespace {

// The next two functions walk the chain of `name` in a GNU or a System V hash table. Each returns the first symbol
// index that `matches`, or 0.

std::uint32_t search_gnu_table(const std::uint32_t* table, std::string_view name, const auto& matches) {
  std::uint32_t hash = 5381;
  for (const unsigned char letter : name) hash = hash * 33 + letter;
  const std::uint32_t bucket_count = table[0], first_hashed = table[1], filter_words = table[2];
  if (bucket_count == 0) return 0;
  const std::uint32_t* const buckets = table + 4 + filter_words * (sizeof(ElfW(Addr)) / sizeof(*table));
  for (std::uint32_t index = buckets[hash % bucket_count]; index != 0; ++index) {
    const std::uint32_t link = buckets[bucket_count + index - first_hashed];
    if ((link | 1U) == (hash | 1U) && matches(index)) return index;
    if ((link & 1U) != 0) break;
  }
  return 0;
}

std::uint32_t search_sysv_table(const std::uint32_t* table, std::string_view name, const auto& matches) {
  std::uint32_t hash = 0;
  for (const unsigned char letter : name) {
    hash = hash * 16 + letter;
    hash = (hash ^ ((hash >> 24) & 0xf0U)) & 0x0fffffffU;
  }
  const std::uint32_t bucket_count = table[0];
  std::uint32_t index = bucket_count != 0 ? table[2 + hash % bucket_count] : 0;
  while (index != 0 && !matches(index)) index = table[2 + bucket_count + index];
  return index;
}

ElfW(Addr) page_of(ElfW(Addr) address) { return address - address % getpagesize(); }

}  // namespace

std::vector<LoadedObject> LoadedObject::all() {
  std::vector<LoadedObject> objects;
  dl_iterate_phdr(
      [](dl_phdr_info* info, std::size_t /*size*/, void* list) {
        static_cast<std::vector<LoadedObject>*>(list)->push_back(LoadedObject(*info));
        return 0;
      },
      &objects);
  return objects;
}

std::uint64_t LoadedObject::loads() {
  std::uint64_t count = 0;
  dl_iterate_phdr(
      [](dl_phdr_info* info, std::size_t /*size*/, void* result) {
        *static_cast<std::uint64_t*>(result) = info->dlpi_adds;
        return 1;
      },
      &count);
  return count;
}

LoadedObject::Address LoadedObject::value_of(ElfW(Sxword) tag) const {
  for (const auto* entry = dynamic_; entry != nullptr && entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == tag) return entry->d_un.d_val;
  }
  return 0;
}

template <class T>
const T* LoadedObject::table(ElfW(Sxword) tag) const {
  const Address place = value_of(tag);
  // The dynamic linker adds the base address to these entries only if the dynamic section is writable.
  return place == 0 ? nullptr : reinterpret_cast<const T*>(place < base_ ? base_ + place : place);
}

LoadedObject::LoadedObject(const dl_phdr_info& info)
    : file_(info.dlpi_name), base_(info.dlpi_addr), segments_(info.dlpi_phdr, info.dlpi_phnum) {
  for (const Segment& segment : segments_) {
    if (segment.p_type == PT_DYNAMIC) dynamic_ = reinterpret_cast<const ElfW(Dyn)*>(base_ + segment.p_vaddr);
  }
  symbols_ = table<Symbol>(DT_SYMTAB);
  strings_ = table<char>(DT_STRTAB);
  gnu_hash_ = table<std::uint32_t>(DT_GNU_HASH);
  sysv_hash_ = table<std::uint32_t>(DT_HASH);
}

bool LoadedObject::needs(std::string_view start_of_name) const {
  for (const auto* entry = dynamic_; entry != nullptr && entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == DT_NEEDED && std::string_view(strings_ + entry->d_un.d_val).starts_with(start_of_name))
      return true;
  }
  return false;
}

bool LoadedObject::imports(std::string_view name) const {
  bool found = false;
  for_each_binding([&](const Relocation& /*relocation*/, const Symbol& symbol) {
    found = found || (symbol.st_shndx == SHN_UNDEF && name_of(symbol) == name);
  });
  return found;
}

const LoadedObject::Symbol* LoadedObject::function(std::string_view name) const {
  const auto matches = [&](std::uint32_t index) {
    const Symbol& symbol = symbols_[index];
    const int type = ELF64_ST_TYPE(symbol.st_info);
    return symbol.st_shndx != SHN_UNDEF && (type == STT_FUNC || type == STT_GNU_IFUNC) && name_of(symbol) == name;
  };
  std::uint32_t index = 0;
  if (gnu_hash_ != nullptr) {
    index = search_gnu_table(gnu_hash_, name, matches);
  } else if (sysv_hash_ != nullptr) {
    index = search_sysv_table(sysv_hash_, name, matches);
  }
  return index != 0 ? symbols_ + index : nullptr;
}

void LoadedObject::for_each_binding(const std::function<void(const Relocation&, const Symbol&)>& action) const {
  const auto visit = [&](ElfW(Sxword) start, ElfW(Sxword) bytes, Address without_symbol) {
    const std::span relocations(table<Relocation>(start), value_of(bytes) / sizeof(Relocation));
    for (const Relocation& relocation : relocations.subspan(without_symbol)) {
      if (const auto index = ELF64_R_SYM(relocation.r_info)) action(relocation, symbols_[index]);
    }
  };
  visit(DT_RELA, DT_RELASZ, value_of(DT_RELACOUNT));
  if (value_of(DT_PLTREL) == DT_RELA) visit(DT_JMPREL, DT_PLTRELSZ, 0);
}

bool LoadedObject::redirect(std::span<const Redirection> redirections) const {
  std::vector<Change> changes;
  for (const auto& [symbol, target] : redirections) {
    // An IFUNC symbol points to a resolver that chooses the routine, not to the routine itself.
    if (ELF64_ST_TYPE(symbol->st_info) == STT_GNU_IFUNC) return false;
    changes.push_back({const_cast<Address*>(&symbol->st_value), reinterpret_cast<Address>(target) - base_});
  }
  return write(std::move(changes));
}

bool LoadedObject::rebind(const std::function<void*(void*)>& replacement) const {
  std::vector<Change> changes;
  for_each_binding([&](const Relocation& relocation, const Symbol& /*symbol*/) {
    if (relocation.r_offset % sizeof(Address) != 0) return;
    auto* const place = reinterpret_cast<Address*>(base_ + relocation.r_offset);
    if (void* const target = replacement(reinterpret_cast<void*>(*place)))
      changes.push_back({place, reinterpret_cast<Address>(target)});
  });
  return write(std::move(changes));
}

const LoadedObject::Segment* LoadedObject::segment_at(const void* address) const {
  const auto found = std::ranges::find_if(segments_, [&](const Segment& segment) {
    return segment.p_type == PT_LOAD && reinterpret_cast<Address>(address) - base_ - segment.p_vaddr < segment.p_memsz;
  });
  return found != segments_.end() ? &*found : nullptr;
}

// Returns the protection flags that the dynamic linker has given a page.
int LoadedObject::protection_at(Address page) const {
  int protection = PROT_READ;
  for (const Segment& segment : segments_) {
    const Address begin = page_of(base_ + segment.p_vaddr), end = base_ + segment.p_vaddr + segment.p_memsz;
    if (segment.p_type == PT_GNU_RELRO && begin <= page && page < page_of(end)) return PROT_READ;
    if (segment.p_type != PT_LOAD || page < begin || page >= end) continue;
    protection |= ((segment.p_flags & PF_W) != 0 ? PROT_WRITE : 0) | ((segment.p_flags & PF_X) != 0 ? PROT_EXEC : 0);
  }
  return protection;
}

// Other threads may be using these pages, so a page never loses a permission, and each word is stored atomically.
bool LoadedObject::write(std::vector<Change> changes) const {
  std::ranges::sort(changes, {}, &Change::place);
  const auto page_of_change = [](const Change& change) { return page_of(reinterpret_cast<Address>(change.place)); };
  for (auto change = changes.begin(); change != changes.end();) {
    const Address page = page_of_change(*change);
    const int protection = protection_at(page);
    const bool is_protected = (protection & PROT_WRITE) == 0;
    if (is_protected && mprotect(reinterpret_cast<void*>(page), 1, protection | PROT_WRITE) != 0) return false;
    for (; change != changes.end() && page_of_change(*change) == page; ++change)
      std::atomic_ref(*change->place).store(change->value);
    if (is_protected) mprotect(reinterpret_cast<void*>(page), 1, protection);
  }
  return true;
}

}  // namespace ballast
