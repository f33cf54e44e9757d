#include "Pruning.h"
#include "cuplumb/Symbolic/Form.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace cuplumb::analysis {
namespace {

/// Names paths by those of their conditions that a caller may decide.
class InputPaths {
public:
  explicit InputPaths(SymbolTest IsInput) : IsInput(IsInput) {}

  /// 0 for a path without such a condition.
  Hash nameOf(Path Where);
  Hash withoutLast(Hash Name) const { return Shorter.lookup(Name); }

private:
  SymbolTest IsInput;
  DenseMap<Path, Hash> Names;
  DenseMap<Hash, Hash> Shorter;
};

} // namespace

Hash InputPaths::nameOf(Path Where) {
  SmallVector<Path> New;
  for (; Where && !Names.contains(Where); Where = Where->Before)
    New.push_back(Where);
  Hash Result = Names.lookup(Where);
  for (Path C : reverse(New)) {
    if (any_of(symbolsOf(C->Test), IsInput)) {
      Form Test(IsInput);
      Test.add(C->Test);
      Hash Longer = ir::hashOf(Result, Test.hash(), C->Holds);
      Shorter[Longer] = std::exchange(Result, Longer);
    }
    Names[C] = Result;
  }
  return Result;
}

/// An access that is wrong only if a caller passes a wrong pointer. Then the
/// first such access shows that as well as any other.
static bool isPlain(const Event &E) {
  return E.Is <= Event::Handover && E.Address.isAddress() &&
         (E.IsProved ||
          (!E.isWide() && (E.Alignment == 1 || !E.Address.widening())));
}

/// A pointer that is loaded again after each unseen call is a new object each
/// time, of which a caller knows only the field.
static Hash targetsOf(const Event &E, SymbolTest IsShared) {
  Hash Targets = 0;
  for (const Object *Root : rootsOf(E.Address.Number))
    Targets =
        ir::combine(Targets, Root->Field && !IsShared(Root->Address.Number)
                                 ? Root->Field->Key
                                 : Root->Serial);
  return Targets;
}

/// Copies may concern one member of a variable, or of what a parameter names.
static const Term *partOf(const Event &E) {
  const Step *Place = E.Address.place();
  return Place && Place->Is == Step::Member && Place->Ty->Is == Type::Array
             ? Place->Start
             : nullptr;
}

void dropRepeats(std::vector<Event> &Events, SymbolTest IsInput) {
  constexpr unsigned MaxLookBack = 64;
  auto IsShared = [&](const Term *Leaf) {
    return IsInput(Leaf) || (Leaf->is(Symbol::Address) && Leaf->Root->IsNew &&
                             !Leaf->Root->IsDead);
  };
  // What is done last to an object is what a caller's copy finds.
  DenseMap<const Object *, const Event *> Last;
  for (const Event &E : Events)
    if (E.Is <= Event::Escape && E.Address.root() &&
        IsShared(E.Address.root()->Address.Number))
      Last[E.Address.root()] = &E;

  InputPaths Paths(IsInput);
  DenseSet<std::pair<Hash, Hash>> Seen;
  // What the host does before a copy is no repeat of what it does after.
  DenseMap<const Object *, unsigned> Copies;
  std::vector<Event> Kept;
  for (const Event &E : Events) {
    if (E.Copied && !E.IsDirect) {
      for (Value Pointer : E.pointers())
        for (const Object *Root : rootsOf(Pointer.Number))
          ++Copies[Root];
      Kept.push_back(E);
      continue;
    }
    bool IsPlain = isPlain(E);
    Form Key(IsShared);
    Key.add(ir::hashOf(uint64_t(E.Is), uint64_t(E.On), uint64_t(E.Leaves),
                       E.IsDirect, E.IsLost, E.IsProved,
                       IsPlain ? targetsOf(E, IsShared) : idOf(E.At),
                       E.Launch ? idOf(E.Launch->At) : 0));
    for (Value Pointer : E.pointers()) {
      Key.add(Copies.lookup(Pointer.root()));
      if (IsPlain)
        break;
      Key.add(Pointer.widening() ? idOf(Pointer.widening()->At) : 0);
      Key.add(Pointer.root() ? idOf(Pointer.root()->At) : 0);
      if (E.Is > Event::Length)
        Key.add(Pointer.Number);
    }
    if (E.IsProved || (IsPlain && E.Alignment == 1))
      Key.add(E.Alignment);
    else if (E.Is <= Event::Length)
      Key.addRemainder(E.Claimed, E.Alignment, IsPlain ? nullptr : E.Where);
    Key.add(IsPlain                   ? partOf(E)
            : E.Is == Event::Handover ? nullptr
                                      : E.Operand.Number);

    // That an object may have escaped only ever silences a check.
    bool IsAlways = IsPlain && E.Is == Event::Escape && E.Alignment == 1;
    Hash Where = IsAlways ? 0 : Paths.nameOf(E.Where);
    bool IsRepeat = !Seen.insert({Key.hash(), Where}).second;
    for (unsigned Back = 0; IsPlain && Where && !IsRepeat && Back < MaxLookBack;
         ++Back)
      IsRepeat = Seen.contains({Key.hash(), Where = Paths.withoutLast(Where)});
    if (IsRepeat && !(IsPlain && Last.lookup(E.Address.root()) == &E))
      continue;
    Kept.push_back(E);
    if (IsAlways)
      Kept.back().Where = nullptr;
  }
  Events = std::move(Kept);
}

void abridge(std::vector<Event> &Events,
             function_ref<bool(const Object *)> MayBeCallers) {
  DenseSet<std::tuple<const Object *, unsigned, unsigned>> Seen;
  std::vector<Event> Kept;
  for (const Event &E : Events) {
    for (Value Pointer : E.pointers()) {
      for (Object *Root : rootsOf(Pointer.Number)) {
        if (isAboutField(E) || !MayBeCallers(Root))
          continue;
        if (Seen.insert({Root, 0, 0}).second)
          Kept.push_back({.Is = Event::Escape,
                          .On = E.On,
                          .Address = Root->Address,
                          .In = E.In});
        bool IsParameter = Root->Is == Object::Pointee && Root->Named;
        if (IsParameter && !E.Copied &&
            Seen.insert({Root, 1 + E.Is * 4 + unsigned(E.On), E.Alignment})
                .second)
          Kept.push_back(E);
      }
    }
  }
  Events = std::move(Kept);
}

} // namespace cuplumb::analysis
