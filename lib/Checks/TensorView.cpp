// cuplumb-tensor-view
//
// A caller may pass a view that starts at any element, with any strides. If no
// test looks at the address, one of two views that start one element apart is
// misaligned; likewise for a stride.

#include "Registry.h"
#include "cuplumb/Engine/Tensor.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb::analysis {

using SymbolTest = function_ref<bool(const Term *)>;
/// No element is this wide, but for a complex double.
constexpr unsigned WiderThanElements = 16;

/// Whether \p T looks at the bits of such a symbol, or has unseen code do so.
static bool inspects(const Term *T, SymbolTest IsSubject) {
  auto HasSubject = [&](const Term *Part) {
    return any_of(symbolsOf(Part), IsSubject);
  };
  bool Found = false;
  walk(T, [&](const Term *Part) {
    if (Part->Is == Term::Leaf)
      Found |= !Part->Sym->IsStatus && (any_of(Part->Sym->Hides, HasSubject) ||
                                        any_of(Part->Sym->Inputs, HasSubject));
    else if (Part->Is >= Term::Quotient && Part->Is <= Term::ShiftRight)
      Found |= HasSubject(Part);
    return !Found;
  });
  return Found;
}

static bool anyTest(Path Where, function_ref<bool(const Term *)> Holds) {
  for (; Where; Where = Where->Before)
    if (Where->Site.At && Holds(Where->Test))
      return true;
  return false;
}

static bool isFact(const Term *Leaf, const Object *State,
                   TensorProperty Property) {
  std::optional<TensorFact> Fact = tensorFactOf(Leaf);
  return Fact && Fact->State == State && Fact->Is == Property;
}

/// Whether a view that starts at \p Shift gets here with its own address, and
/// no test of that is left open: the remedy for such a view has failed.
static bool passesItsTests(Suspect &Access, const Object &Root, unsigned Shift,
                           function_ref<bool(const Term *)> Inspects) {
  const Event &E = Access.E;
  const Term *Address = Root.Address.Number;
  // Only then is every bit test of the address decided.
  constexpr unsigned TestedBits = 8;
  const Term *Start = isMultiple(
      Access.Make, Access.Make.add(Address, -int64_t(Shift)), TestedBits);
  if (!isFeasible(Access.Make, extend(Access.Make, E.Where, Start, true)))
    return false;
  // Without the path, which would answer the tests that are not understood.
  Prover Shifted(Access.Make, nullptr, Address);
  Shifted.assume(Start, true);
  const Term *Reached = Shifted.resolve(E.Claimed);
  for (Path C = E.Where; C; C = C->Before)
    if (const Term *Left =
            Inspects(C->Test) ? Shifted.resolve(C->Test) : nullptr;
        Left && (Inspects(Left) || Left->equals(!C->Holds)))
      return false;
  return Reached->Root == &Root && !Inspects(Reached) &&
         !Shifted.isAligned(Reached, Access.Bits);
}

static bool isAddressUnchecked(Suspect &Access, const Object &Root,
                               const Object &State) {
  const Event &E = Access.E;
  unsigned Element = tensorElementAlignment(E);
  if (Element ? Element >= E.Alignment
              : !E.cast() && E.Alignment < WiderThanElements)
    return false;
  // A loop over a list tests each of its tensors under one name.
  auto IsSubject = [&](const Term *Leaf) {
    std::optional<TensorFact> Fact = tensorFactOf(Leaf);
    return Leaf == Root.Address.Number ||
           (Fact && Fact->Is == TensorProperty::Data && Leaf->LastLoop &&
            parameterBehind(Fact->State) == parameterBehind(&State));
  };
  auto Inspects = [&](const Term *T) { return inspects(T, IsSubject); };
  bool IsTested = Inspects(E.Claimed) || anyTest(E.Where, Inspects);
  return (!IsTested ||
          (Element && passesItsTests(Access, Root, Element, Inspects))) &&
         none_of(Access.Facts.assertions(), [&](const Event *Tested) {
           return Tested->InLoop &&
                  any_of(symbolsOf(Tested->Claimed), IsSubject);
         });
}

static bool isStrideUnchecked(const Event &E, const Term *Stride,
                              const TensorFact &Fact) {
  auto IsAnyStride = [&](const Term *Leaf) {
    return isFact(Leaf, Fact.State, TensorProperty::Strides);
  };
  // Without the rank, a stride that is counted from the other end may be this.
  auto MayBeSame = [&](const Term *Leaf) {
    std::optional<int64_t> Other =
        IsAnyStride(Leaf) ? tensorFactOf(Leaf)->Dimension : -1;
    return Leaf == Stride || !Other ||
           (Other != -1 && (*Other < 0) != (*Fact.Dimension < 0)) ||
           isFact(Leaf, Fact.State, TensorProperty::IsContiguous);
  };
  return !anyTest(E.Where, [&](const Term *Test) {
    return inspects(Test, MayBeSame) ||
           (Test->Is != Term::IsNegative && any_of(symbolsOf(Test), MayBeSame));
  });
}

namespace {
struct View {
  const Object *State;
  /// With {0} for the tensor: a view in Python, and what C++ should test.
  std::string Example;
  SmallVector<std::string, 2> Tests;
};
} // namespace

/// Whether the access rests on a second dimension of some tensor.
static bool usesRows(const Event &E) {
  auto HasRows = [](const Term *T) {
    return any_of(symbolsOf(T), [](const Term *Leaf) {
      std::optional<TensorFact> Fact = tensorFactOf(Leaf);
      return Fact && (Fact->Is == TensorProperty::Rank ||
                      Fact->Dimension.value_or(0) != 0);
    });
  };
  return HasRows(E.Claimed) || anyTest(E.Where, HasRows) ||
         (E.Launch && any_of(E.Launch->Grid, HasRows));
}

static std::optional<View> findShiftedView(Suspect &Access) {
  const Event &E = Access.E;
  for (const Object *Root : make_filter_range(rootsOf(E.Claimed), isOfTensor)) {
    std::optional<TensorFact> Fact = tensorFactOf(Root->Address.Number);
    if (!Fact || !parameterBehind(Root) ||
        !isAddressUnchecked(Access, *Root, *Fact->State))
      continue;
    // Rows may be as long as a vector, so that `x[1:]` would be aligned.
    return View{Fact->State,
                usesRows(E)
                    ? "'{0}.new_empty({0}.numel() + 1)[1:].view_as({0})'"
                    : "'{0}[1:]' of a flat tensor",
                {"(uintptr_t){0}.data_ptr() % " + utostr(E.Alignment)}};
  }
  return std::nullopt;
}

static std::optional<View> findPaddedView(Suspect &Access) {
  const Event &E = Access.E;
  std::optional<View> Padded;
  for (auto [Atom, Factor] : partsOf(Access.Make, E.Claimed)) {
    unsigned Zeros = trailingZeros(Factor) + Atom->Zeros;
    if (Zeros >= Access.Bits)
      continue;
    const Term *Stride = nullptr;
    bool InBytes = false, MayBeRound = false;
    for (const Term *Operand :
         Atom->Is == Term::Product ? Atom->Operands : ArrayRef(Atom)) {
      std::optional<TensorFact> Fact = tensorFactOf(Operand);
      if (Fact && Fact->Is == TensorProperty::Strides && !Stride)
        Stride = Operand;
      else if (Fact && Fact->Is == TensorProperty::ElementSize)
        InBytes = true;
      else
        MayBeRound |= !Operand->Varies && !Operand->LastLoop;
    }
    if (!Stride || MayBeRound ||
        (InBytes &&
         std::max(tensorElementAlignment(E), 1U) << Zeros >= E.Alignment))
      continue;
    TensorFact Fact = *tensorFactOf(Stride);
    if (Fact.Dimension.value_or(-1) == -1 ||
        !parameterBehind(Stride->Sym->LoadedFrom) ||
        (Padded && Padded->State != Fact.State) ||
        !isStrideUnchecked(E, Stride, Fact))
      continue;
    if (!Padded)
      Padded =
          View{Fact.State, "'torch.nn.functional.pad({0}, (0, 1))[..., :-1]'"};
    std::string Test = "{0}.stride(" + itostr(*Fact.Dimension) +
                       (InBytes ? ") * {0}.element_size() % " : ") % ") +
                       utostr(E.Alignment >> Zeros);
    if (!is_contained(Padded->Tests, Test))
      Padded->Tests.insert(upper_bound(Padded->Tests, Test), Test);
  }
  return Padded;
}

/// The function that was given the tensor.
static const Function *entryFunction(const Event &E, const Decl *Parameter) {
  for (const Activation *In = E.In; In; In = In->Caller)
    for (const Decl *Each : In->Of->Parameters)
      if (Each->At && idOf(Each->At) == idOf(Parameter->At))
        return In->Of;
  return nullptr;
}

Result checkTensorView(Suspect &Access) {
  const Event &E = Access.E;
  if (Access.Off || Access.IsExplained || E.IsUncertain || E.isAssertion() ||
      (E.On == Side::Host && E.IsDirect) ||
      none_of(rootsOf(E.Claimed), isOfTensor))
    return std::nullopt;
  std::optional<View> Views[] = {findPaddedView(Access),
                                 findShiftedView(Access)};
  const std::optional<View> &Shown = Views[0] ? Views[0] : Views[1];
  const Function *Entry =
      Shown ? entryFunction(E, parameterBehind(Shown->State)) : nullptr;
  if (!Entry || !isFeasible(Access.Make, E.Where))
    return std::nullopt;

  auto Fill = [](const View &V, const std::string &Pattern) {
    return formatv(false, Pattern.c_str(), spellInput(V.State->Address.Number))
        .str();
  };
  SmallVector<std::string, 2> Tests;
  for (const std::optional<View> &Each : reverse(Views))
    if (Each)
      for (const std::string &Test : Each->Tests)
        Tests.push_back(Fill(*Each, Test) + " == 0");
  Finding New{Defect::Alignment, spotIn(*Entry, Entry->At, E.On),
              Fill(*Shown, Shown->Example)};
  New.Subject = Fill(*Shown, "{0}");
  New.Notes = {{E.cast() && E.cast()->At ? E.cast()->At : spotOf(E).At,
                formatv("'{0}' {1}; test 'TORCH_CHECK({2})' first", New.Subject,
                        Access.describeUse(), join(Tests, " && "))}};
  New.NeedsOutsideCaller = true;
  New.Cause = ir::hashOf(StringRef(New.Subject));
  New.Priority = 2 * E.Alignment + Views[0].has_value();
  return New;
}

Finding joinTensorViews(ArrayRef<const Finding *> Parts) {
  Finding Whole = *Parts.front();
  Whole.Notes.clear();
  SmallVector<std::string> Names;
  for (const Finding *Each : Parts) {
    if (std::string Name = "'" + Each->Subject + "'";
        !is_contained(Names, Name)) {
      Names.push_back(Name);
      append_range(Whole.Notes, Each->Notes);
    }
  }
  std::string Last = Names.pop_back_val();
  Whole.Message = formatv("a view of {0}{1}{2} can reach a wide access "
                          "unchecked; {3} is misaligned",
                          join(Names, ", "), Names.empty() ? "" : " or ", Last,
                          Whole.Message);
  return Whole;
}

} // namespace cuplumb::analysis
