#include "cuplumb/Checks/Checks.h"
#include "Registry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"

using namespace llvm;

namespace cuplumb {

using namespace analysis;

static constexpr Registration Table[] = {
    {.Info = {"cuplumb-allocator-alignment",
              "an allocator whose result lacks the alignment asked of it",
              true},
     .OnEvent = checkCursorStep,
     .OnProbe = checkAllocatorAlignment},
    {.Info = {"cuplumb-underaligned-object",
              "an object accessed wider than it is declared", true},
     .OnAccess = checkUnderalignedObject},
    {.Info = {.Name = "cuplumb-register-array",
              .Summary = "an under-aligned local array that lives in registers "
                         "unless built with -G",
              .OnByDefault = false,
              .Parent = "cuplumb-underaligned-object",
              .IsForDebugBuilds = true},
     .OnAccess = checkRegisterArray},
    {.Info = {"cuplumb-incomplete-guard",
              "an alignment test that misses an operand, a stride or a width",
              true},
     .OnAccess = checkIncompleteGuard},
    {.Info = {"cuplumb-misaligned-access",
              "an address that is off for some thread, call or size", true},
     .OnAccess = checkMisalignedAccess},
    {.Info = {"cuplumb-tensor-view",
              "a caller's tensor that reaches a wide access unchecked", true},
     .OnAccess = checkTensorView,
     .Join = joinTensorViews},
    {.Info = {"cuplumb-byte-cast",
              "a byte pointer cast to a wider type without proof of alignment",
              true,
              /*IsFallback=*/true},
     .OnAccess = checkByteCast},
    {.Info = {"cuplumb-vector-cast",
              "any other widening cast without proof of alignment", false,
              /*IsFallback=*/true},
     .OnAccess = checkVectorCast},
    {.Info = {"cuplumb-memory-space",
              "memory used or freed where it does not live", true},
     .OnEvent = checkMemorySpace},
    {.Info = {"cuplumb-memcpy-direction",
              "a copy kind that contradicts where an operand lives", true},
     .OnCopy = checkMemcpyDirection},
    {.Info = {"cuplumb-memcpy-reversed",
              "a legal copy that runs the wrong way for the data", true},
     .OnCopy = checkMemcpyReversed},
    {.Info = {"cuplumb-memcpy-size",
              "a byte count that does not fit the operands", true},
     .OnEvent = checkMemcpySize},
};

static_assert(std::size(Table) <= 32, "a CheckSet has a bit for each check");

ArrayRef<CheckInfo> allChecks() {
  static const auto Infos =
      to_vector(map_range(Table, [](const Registration &R) { return R.Info; }));
  return Infos;
}

static uint32_t bitOf(StringRef Name) {
  for (auto [Index, Check] : enumerate(allChecks()))
    if (Check.Name == Name)
      return 1U << Index;
  return 0;
}

static StringRef nearestCheck(StringRef Name) {
  Name.consume_front("cuplumb-");
  auto Distance = [&](const CheckInfo &Check) {
    return Check.Name.split('-').second.edit_distance(Name);
  };
  return min_element(allChecks(),
                     [&](const CheckInfo &A, const CheckInfo &B) {
                       return Distance(A) < Distance(B);
                     })
      ->Name;
}

StringRef storedName(StringRef Name) {
  for (const CheckInfo &Check : allChecks())
    if (Check.Name == Name && !Check.Parent.empty())
      return Check.Parent;
  return Name;
}

CheckSet CheckSet::defaults(bool IsDebugBuild) {
  CheckSet Set;
  Set.IsDebugBuild = IsDebugBuild;
  for (const CheckInfo &Check : allChecks())
    Set.set(Check.Name,
            Check.OnByDefault || (Check.IsForDebugBuilds && IsDebugBuild));
  return Set;
}

Error CheckSet::apply(StringRef Globs) {
  SmallVector<StringRef> Items;
  SplitString(Globs, Items, ", \t\r\n");
  for (StringRef Item : Items) {
    bool Enable = !Item.consume_front("-");
    Expected<GlobPattern> Glob = GlobPattern::create(Item);
    if (!Glob)
      return Glob.takeError();
    bool Matched = false;
    for (const CheckInfo &Check : allChecks()) {
      bool FollowsParent = !Check.Parent.empty() && (!Enable || IsDebugBuild);
      if (!Glob->match(Check.Name) &&
          !(FollowsParent && Glob->match(Check.Parent)))
        continue;
      set(Check.Name, Enable);
      Matched = true;
    }
    if (!Matched)
      return createStringError("unknown check '" + Item + "'; did you mean '" +
                               nearestCheck(Item) + "'?");
  }
  return Error::success();
}

void CheckSet::set(StringRef Name, bool Enabled) {
  Mask = Enabled ? Mask | bitOf(Name) : Mask & ~bitOf(Name);
}

bool CheckSet::contains(StringRef Name) const { return Mask & bitOf(Name); }

ArrayRef<Registration> analysis::registeredChecks() { return Table; }

} // namespace cuplumb
