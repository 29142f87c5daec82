#include "tests/guest/door.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>

namespace ballast::test {
namespace {

enum class Way { plugin, libballast, libblas };
Way way = Way::plugin;

const char* library_file() {
  switch (way) {
    case Way::plugin: return BALLAST_BUILD_DIR "/lib/ballast/libballast_opencl.so";
    case Way::libballast: return BALLAST_BUILD_DIR "/lib/libballast.so";
    default: return BALLAST_BUILD_DIR "/lib/ballast/blas/libblas.so.3";
  }
}

template <class Function>
Function* function_in(void* library, const char* name) {
  return reinterpret_cast<Function*>(dlsym(library, name));
}

}  // namespace

void demand(bool holds, const std::string& what) {
  if (holds) return;
  std::fprintf(stderr, "host: it is not true that %s\n", what.c_str());
  _exit(1);
}

Door::Door() : library_(dlopen(library_file(), RTLD_NOW | RTLD_LOCAL)) {
  if (library_ == nullptr) demand(false, std::string("Ballast loads: ") + dlerror());
  if (way == Way::libblas) return;
  table_ = function_in<decltype(ballast_plugin_entry)>(library_, "ballast_plugin_entry")();
  demand(table_->open(nullptr, &backend_) == BALLAST_DONE, "the backend opens");
}

Door::~Door() {
  if (table_ != nullptr) table_->close(backend_);
  dlclose(library_);
}

void Door::gemm(int order, const double* a, const double* b, double* c) const {
  const double one = 1;
  if (way == Way::libblas) {
    using Size = const int*;
    using Numbers = const double*;
    using Dgemm =
        void(const char*, const char*, Size, Size, Size, Numbers, Numbers, Size, Numbers, Size, Numbers, double*, Size);
    return function_in<Dgemm>(library_, "dgemm_")("N", "N", &order, &order, &order, &one, a, &order, b, &order, &one, c,
                                                  &order);
  }
  const ballast_view left = square_view(order, a), right = square_view(order, b), output = square_view(order, c);
  const ballast_status status = way == Way::libballast
                                    ? function_in<decltype(ballast_dgemm)>(library_, "ballast_dgemm")(
                                          backend_, BALLAST_COLUMN_MAJOR, BALLAST_NO_TRANSPOSE, BALLAST_NO_TRANSPOSE,
                                          order, order, order, one, a, order, b, order, one, c, order)
                                    : run({.size = sizeof(ballast_call),
                                           .operation = BALLAST_MUL,
                                           .a = &left,
                                           .b = &right,
                                           .c = &output,
                                           .alpha = {one},
                                           .beta = {one}});
  if (status != BALLAST_DONE) demand(false, std::string("the call is done: ") + table_->last_error());
}

// Column j of b is 2 times column j + 1 of the identity, so the answer needs no sum.
void Door::multiply(int order) const {
  const int size = order * order;
  std::vector<double> a(size), b(size), c(size, 1), expected(size);
  for (int at = 0; at < size; ++at) a[at] = at % 11 - order;
  for (int j = 0; j < order; ++j) b[(j + 1) % order + j * order] = 2;
  for (int at = 0; at < size; ++at) expected[at] = 2 * a[(at + order) % size] + 1;
  gemm(order, a.data(), b.data(), c.data());
  demand(c == expected, "the product is right");
}

ballast_view square_view(int order, const void* data, uint32_t memory) {
  return {.size = sizeof(ballast_view),
          .type = BALLAST_FLOAT64,
          .memory = memory,
          .data = const_cast<void*>(data),
          .rows = order,
          .cols = order,
          .row_stride = 1,
          .col_stride = order};
}

long entries_in(const std::string& folder) { return std::distance(std::filesystem::directory_iterator(folder), {}); }

int run_scenario(const std::vector<std::string>& arguments, const std::map<std::string, void (*)()>& scenarios) {
  const std::map<std::string, Way> ways{
      {"plugin", Way::plugin}, {"libballast", Way::libballast}, {"libblas", Way::libblas}};
  demand(arguments.size() == 2 && ways.contains(arguments[0]) && scenarios.contains(arguments[1]),
         "the arguments are a door and a scenario");
  way = ways.at(arguments[0]);
  alarm(300);  // a hang must fail, not wait
  scenarios.at(arguments[1])();
  return 0;
}

}  // namespace ballast::test
