// This is the module ballast._native, whose types are in ballast/_native.pyi. It trusts the addresses that it is given.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <exception>
#include <thread>

#include "calls.hpp"
#include "failure.hpp"
#include "handles.hpp"

namespace ballast::python {
namespace {

namespace nb = nanobind;

// While Python exits, it ends a daemon thread that asks for the lock by unwinding it. That would abort the process in
// nanobind's noexcept functions, so such a thread sleeps here instead.
void take_interpreter_lock(PyThreadState* thread) {
  struct Trap {
    bool is_set = true;
    ~Trap() {
      while (is_set) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  } trap;
  PyEval_RestoreThread(thread);
  trap.is_set = false;
}

// Lets other Python threads run during `work`.
template <class Work>
auto unlocked(const Work& work) {
  decltype(work()) result{};
  std::exception_ptr error;
  PyThreadState* const thread = PyEval_SaveThread();
  try {
    result = work();
  } catch (...) {
    error = std::current_exception();
  }
  take_interpreter_lock(thread);
  if (error) std::rethrow_exception(error);
  return result;
}

// Without a queue, the operands are in host memory.
Handle on_queue(Address handle, Address queue, const std::vector<Address>& events, _cl_event** done) {
  if (queue == 0) return handle_at(handle);
  const std::span wait_for(reinterpret_cast<_cl_event* const*>(events.data()), events.size());
  return handle_at(handle).on({reinterpret_cast<_cl_command_queue*>(queue), wait_for, done});
}

void bind_handles(nb::module_& module) {
  using Text = std::optional<std::string>;
  using Switch = std::optional<bool>;
  const auto option = [](const char* name) { return nb::arg(name).none(); };
  nb::class_<Options>(module, "Options")
      .def(nb::init<Text, Text, Text, Switch, Switch, Switch>(), option("backend"), option("device"),
           option("system_blas"), option("strict"), option("verify"), option("force_defaults"));
  module.attr("VERSION") = BALLAST_VERSION;
  module.attr("TABLE") = reinterpret_cast<Address>(ballast_table());
  module.def("open_handle", open_handle);
  module.def("report", [](Address handle) { return handle_at(handle).report(); });
  module.def("require_usable", [](const Options& options) { unlocked([&] { return require_usable(options), true; }); });
  module.def("opencl_devices",
             [](const Options& options) { return unlocked([&] { return opencl_devices(options); }); });
}

void bind_stacks(nb::module_& module) {
  nb::enum_<Type>(module, "Type")
      .value("float16", Type::float16)
      .value("float32", Type::float32)
      .value("float64", Type::float64)
      .value("complex64", Type::complex64)
      .value("complex128", Type::complex128);
  nb::enum_<Memory>(module, "Memory").value("host", Memory::host).value("opencl", Memory::opencl);
  nb::enum_<Part>(module, "Part")
      .value("all", Part::all)
      .value("lower_hermitian", Part::lower_hermitian)
      .value("upper_hermitian", Part::upper_hermitian)
      .value("lower_triangle", Part::lower_triangle);
  nb::class_<Stack>(module, "Stack").def(nb::init<Type, Memory, Address, Index, Shape, Shape, Part>());
}

void bind_calls(nb::module_& module) {
  nb::enum_<Step>(module, "Step")
      .value("multiply", Step::multiply)
      .value("copy", Step::copy)
      .value("clear", Step::clear)
      .value("norm", Step::norm);
  nb::enum_<LapackRoutine>(module, "Routine")
      .value("gesv", LapackRoutine::gesv)
      .value("potrf", LapackRoutine::potrf)
      .value("geqrf", LapackRoutine::geqrf)
      .value("orgqr", LapackRoutine::orgqr)
      .value("gelsd", LapackRoutine::gelsd)
      .value("syevd", LapackRoutine::syevd)
      .value("gesdd", LapackRoutine::gesdd);
  module.def("run_blas", [](Address handle, Step step, const Shape& shape, const BlasOperands& operands, Address queue,
                            const std::vector<Address>& events) {
    return unlocked([&] {
      _cl_event* done = nullptr;
      run_blas(on_queue(handle, queue, events, &done), step, shape, operands);
      return reinterpret_cast<Address>(done);
    });
  });
  module.def("run_lapack", [](Address handle, LapackRoutine routine, const Shape& shape, const LapackOperands& operands,
                              double rcond, Address queue, const std::vector<Address>& events) {
    return unlocked(
        [&] { return run_lapack(on_queue(handle, queue, events, nullptr), routine, shape, operands, rcond); });
  });
}

}  // namespace
}  // namespace ballast::python

NB_MODULE(_native, module) {
  using namespace ballast::python;
  const nanobind::exception<Failure> error(module, "BallastError", PyExc_RuntimeError);
  error.attr("__module__") = "ballast";
  error.attr("__doc__") = "No backend could run a call, or strict mode forbade it to fall back.";
  // A daemon thread that is inside a call at exit still holds its operands.
  nanobind::set_leak_warnings(false);
  bind_handles(module);
  bind_stacks(module);
  bind_calls(module);
}
