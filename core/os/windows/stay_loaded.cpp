// Each of our libraries links this, because our threads and a driver's callbacks outlive FreeLibrary.
#include <windows.h>

namespace {

__attribute__((constructor)) void stay_loaded() {
  HMODULE module = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                     reinterpret_cast<const wchar_t*>(&stay_loaded), &module);
}

}  // namespace
