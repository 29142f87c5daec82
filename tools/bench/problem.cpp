#include "tools/bench/problem.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

#include <numeric>
#include <random>

#include "core/call_facts.hpp"
#include "core/types.hpp"

namespace ballast::tools {
namespace {

View with_trans(const View& view, char trans) {
  if (trans == 'N') return view;
  return trans == 'T' ? view.transposed() : view.transposed().conjugated();
}

class CallMaker {
 public:
  CallMaker(const Problem& problem, Memory memory, const Buffers& buffers)
      : problem_(problem), routine_(*problem.routine), memory_(memory), buffers_(buffers) {}

  [[nodiscard]] Call make() const {
    const bool real_alpha = !is_complex(problem_.type) || (hermitian() && updates() && routine_.operation == mul);
    Call call{.operation = routine_.operation, .alpha = {0.75, real_alpha ? 0 : -0.5}, .reduction = routine_.reduction};
    if (problem_.is_level3()) {
      set_level3(call);
    } else if (routine_.form <= Form::syr) {
      set_level2(call);
    } else if (routine_.form == Form::matcopy) {
      set_matcopy(call);
    } else {
      set_level1(call);
    }
    if (has_beta(call.operation) && call.beta == 0.0 && routine_.form < Form::matcopy) call.beta = problem_.beta;
    call.batch_count = problem_.batch_count;
    if (call.batch_count == 1) return call;
    const std::array views{&call.a, &call.b, &call.c};
    for (std::size_t slot = 0; slot < views.size(); ++slot) {
      if (views[slot]->type == Type::none) continue;
      views[slot]->batch_stride = problem_.offsets ? 1 : footprint(*views[slot]).end;
      if (problem_.offsets) views[slot]->batch_places = problem_.offsets->at(slot).data();
    }
    return call;
  }

 private:
  using enum Operation;
  enum Slot { a, b, c };

  [[nodiscard]] bool hermitian() const { return routine_.structure == Structure::hermitian; }
  [[nodiscard]] bool updates() const { return routine_.form == Form::syrk || routine_.form == Form::syr; }
  [[nodiscard]] bool conjugates() const { return routine_.name.ends_with('c'); }

  [[nodiscard]] View dense(Slot slot, Index rows, Index cols = 1, char trans = 'N') const {
    if (trans != 'N') std::swap(rows, cols);
    const Index leading = rows + (cols > 1 && routine_.storage == Storage::full ? problem_.padding : 0);
    return with_trans(dense_view(problem_.type, memory_, buffers_[slot], rows, cols, leading), trans);
  }

  [[nodiscard]] View special(Slot slot, Index rows, Index cols) const {
    View view = dense(slot, rows, cols);
    view.structure = routine_.structure;
    view.storage = routine_.storage;
    const bool general = view.structure == Structure::general;
    view.upper = !general && problem_.upper;
    if (view.storage == Storage::band) {
      view.offset = view.upper_band = general || view.upper ? problem_.k : 0;
      view.lower_band = view.upper ? 0 : problem_.k;
      view.col_stride = view.lower_band + view.upper_band;
    }
    return view;
  }

  void set_update(Call& call, Index inner, char trans) const {
    call.a = dense(a, problem_.m, inner, trans);
    call.b = call.operation == mul2 ? dense(b, problem_.m, inner, trans) : with_trans(call.a, hermitian() ? 'C' : 'T');
    call.c = special(c, problem_.m, problem_.m);
  }

  void set_level3(Call& call) const {
    const Problem& p = problem_;
    const Index order = p.right ? p.n : p.m;
    call.c = dense(c, p.m, p.n);
    if (routine_.form == Form::gemm) {
      call.a = dense(a, p.m, p.k, p.trans[0]);
      call.b = dense(b, p.k, p.n, p.trans[1]);
    } else if (routine_.form == Form::symm) {
      call.a = special(a, order, order);
      call.b = dense(b, p.m, p.n);
      if (p.right) std::swap(call.a, call.b);
    } else if (routine_.form == Form::syrk) {
      set_update(call, p.k, p.trans[0]);
    } else {
      call.a = with_trans(special(a, order, order), p.trans[0]);
      if (!p.right) return;
      call.a = call.a.transposed();
      call.c = call.c.transposed();
    }
  }

  void set_level2(Call& call) const {
    const Problem& p = problem_;
    if (routine_.form == Form::syr) {
      set_update(call, 1, 'N');
      call.beta = 1;
    } else if (routine_.form == Form::ger) {
      call.a = dense(a, p.m);
      call.b = dense(b, 1, p.n, conjugates() ? 'C' : 'T');
      call.c = dense(c, p.m, p.n);
      call.beta = 1;
    } else {
      call.a = with_trans(special(a, p.m, routine_.form == Form::gemv ? p.n : p.m), p.trans.empty() ? 'N' : p.trans[0]);
      call.c = dense(c, call.a.rows);
      if (routine_.form == Form::trmv) {
        call.alpha = 1;
      } else {
        call.b = dense(b, call.a.cols);
      }
    }
  }

  void set_matcopy(Call& call) const {
    call.a = with_trans(dense(call.operation == move ? c : a, problem_.m, problem_.n), problem_.trans[0]);
    call.c = dense(c, call.a.rows, call.a.cols);
  }

  void set_level1(Call& call) const {
    const Operation operation = call.operation;
    if (operation != scal && !call.writes_b()) call.a = dense(a, problem_.m);
    if (operation == dot || operation == hadamard || call.writes_b()) call.b = dense(b, problem_.m);
    call.c = dense(c, routine_.form == Form::dot ? 1 : problem_.m);
    if (conjugates()) call.a = call.a.conjugated();
    if (operation == axpy) call.beta = routine_.in_blas ? 1 : 0.5;
    if (operation == rot) call.rotation = {0.6, 0.8, -0.8, 0.6};
    if (is_reduction(operation)) call.c.type = result_type(call.reduction, computed_type(problem_.type));
  }

  const Problem& problem_;
  const Routine& routine_;
  Memory memory_;
  Buffers buffers_;
};

}  // namespace

bool Routine::has(Type type) const {
  const bool takes_half = form == Form::gemm || form >= Form::matcopy || name == "gemv";
  return (takes_half || !is_half(type)) && (domain == Domain::any || is_complex(type) == (domain == Domain::complex));
}

std::string Routine::name_in(Type type) const {
  if (gives_index(reduction)) return fmt::format("i{}{}", precision_name(type), name.substr(1));
  const bool real_result = operation == Operation::reduce && reduction != Reduction::sum && is_complex(type);
  return fmt::format("{}{}{}", real_result ? precision_name(real_type(type)) : "", precision_name(type), name);
}

Index Routine::size_count() const {
  if (form == Form::gemm) return 3;
  const bool rectangular = form <= Form::gemv || form == Form::ger || form == Form::matcopy;
  return (rectangular ? 2 : 1) + (storage == Storage::band ? 1 : 0);
}

std::string Problem::size() const {
  const Index count = routine->size_count();
  if (count == 1 || (m == n && n == k)) return std::to_string(m);
  return count == 2 ? fmt::format("{}x{}", m, n) : fmt::format("{}x{}x{}", m, n, k);
}

std::string Problem::flags() const {
  std::vector<std::string> words;
  if (!trans.empty()) words.emplace_back(trans);
  if (routine->form == Form::symm || routine->form == Form::trmm) words.emplace_back(right ? "right" : "left");
  if (routine->structure != Structure::general) words.emplace_back(upper ? "upper" : "lower");
  if (padding > 0) words.push_back(fmt::format("padded by {}", padding));
  if (result_to_host) words.emplace_back("to the host");
  if (beta != 0) words.push_back(fmt::format("beta {}", beta));
  if (batch_count > 1) words.push_back(fmt::format("{} {}", batch_count, offsets ? "listed" : "strided"));
  return fmt::format("{}", fmt::join(words, " "));
}

void Problem::set_batch(Index count, bool listed) {
  batch_count = count;
  if (!listed || count == 1) return;
  const Call strided = call(Memory::host, {});
  std::vector<Index> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), std::minstd_rand());
  std::array<std::vector<Index>, 3> lists;
  for (const Index item : order) {
    lists[0].push_back(item * strided.a.batch_stride);
    lists[1].push_back(item * strided.b.batch_stride);
    lists[2].push_back(item * strided.c.batch_stride);
  }
  offsets = std::make_shared<decltype(lists)>(std::move(lists));
}

void Problem::require_plain_blas() const {
  if (batch_count > 1) throw Error(Status::unsupported, "it is not timed on this batch");
  if (!routine->in_blas || is_half(type)) throw Error(Status::unsupported, "{} is no routine of BLAS", name());
}

Call Problem::call(Memory memory, const Buffers& buffers) const { return CallMaker(*this, memory, buffers).make(); }

}  // namespace ballast::tools
