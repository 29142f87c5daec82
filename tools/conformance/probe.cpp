#include "tools/conformance/probe.hpp"

#include "backends/opencl/families/common/sample_views.hpp"
#include "backends/opencl/families/families.hpp"
#include "backends/reference/reference.hpp"

namespace ballast::tools::conformance {

std::vector<Call> probe_calls(const CheckOptions& selection, Type type) {
  constexpr std::array<opencl::CheckShape, 3> shapes{{{7, 5, 9}, {2, 2, 2}, {67, 35, 130, 9, true}}};
  std::vector<Call> calls;
  for (const tuning::Family family : selection.families) {
    for (const Call& sample : opencl::kernel_family(family).sample_calls(type)) {
      // An axpy without its input exists only inside the OpenCL backend.
      if (sample.operation == Operation::axpy && sample.a.type == Type::none) continue;
      Call strided = opencl::sample::listed(sample), single = sample;
      for (View* view : {&strided.a, &strided.b, &strided.c, &single.a, &single.b, &single.c})
        view->batch_places = nullptr;
      single.batch_count = 1;
      for (const opencl::CheckShape& shape : shapes) calls.push_back(opencl::resized(single, shape));
      for (const Call& batch : {strided, opencl::sample::listed(sample)})
        calls.push_back(opencl::resized(batch, shapes[0]));
    }
  }
  return calls;
}

Call supported_call(const Subject& subject, const OpenedBackend& opened) {
  for (const Type type : subject.selection.precisions) {
    for (const Call& call : probe_calls(subject.selection, type)) {
      if (opened.is_able(Probe(call).call())) return call;
    }
  }
  throw Error(Status::failed, "it is able to run none of the calls that were tried");
}

Probe::Probe(const Call& sized, const opencl::Round& round)
    : tolerance_(round.tolerance), start_(sized, round), actual_(start_) {}

void Probe::require_right(std::string_view context) {
  opencl::CheckCase solved = start_;
  reference::run(solved.on_host());
  require_same(solved, tolerance_, context);
}

void Probe::require_same(opencl::CheckCase& wanted, double tolerance, std::string_view context) {
  if (const auto difference = wanted.difference(actual_, tolerance))
    throw Error(Status::failed, "{}: {}", context, *difference);
}

}  // namespace ballast::tools::conformance
