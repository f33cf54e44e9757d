#include "cuplumb/Driver/Selection/Mentions.h"
#include "clang/Basic/CharInfo.h"

using namespace llvm;

namespace cuplumb {

/// Stops when \p Visit, which also gets the text that follows, returns true.
static bool anyIdentifier(StringRef Text,
                          function_ref<bool(StringRef, StringRef)> Visit) {
  auto IsPart = [](char C) { return clang::isAsciiIdentifierContinue(C); };
  while (!(Text = Text.drop_until(IsPart)).empty()) {
    StringRef Word = Text.take_while(IsPart);
    Text = Text.drop_front(Word.size());
    if (Visit(Word, Text))
      return true;
  }
  return false;
}

void addIdentifiers(StringRef Text, StringSet<> &Found) {
  anyIdentifier(Text, [&](StringRef Word, StringRef) {
    Found.insert(Word);
    return false;
  });
}

BoundaryMatcher::BoundaryMatcher(const Boundary &Names) {
  for (const auto *List : {&Names.Undefined, &Names.Exported}) {
    for (StringRef Qualified : *List) {
      SmallVector<StringRef, 4> Parts;
      Qualified.split(Parts, "::");
      StringRef Name = Parts.pop_back_val();
      ByName[Name].push_back(
          {Parts.empty() ? "" : Parts.back().str(), List == &Names.Undefined});
    }
  }
}

/// Whether a body, rather than the rest of a statement, follows the parameters.
static bool startsDefinition(StringRef Parameters) {
  int Depth = 0;
  for (auto [Index, C] : enumerate(Parameters)) {
    Depth += (C == '(') - (C == ')');
    if (Depth == 0) {
      StringRef Rest =
          Parameters.drop_front(Index + 1).drop_while([](char Each) {
            return clang::isAsciiIdentifierContinue(Each) ||
                   clang::isWhitespace(Each);
          });
      return Rest.starts_with("{") || Rest.starts_with(":") ||
             Rest.starts_with("/");
    }
  }
  return false;
}

bool BoundaryMatcher::matches(StringRef Text) const {
  StringMap<bool> HasScope;
  return anyIdentifier(Text, [&](StringRef Word, StringRef After) {
    auto Found = ByName.find(Word);
    return Found != ByName.end() &&
           any_of(Found->second, [&](const Wanted &Each) {
             auto [Scope, IsNew] = HasScope.try_emplace(Each.Scope);
             if (IsNew)
               Scope->second = Text.contains(Each.Scope);
             return Scope->second && After.ltrim().starts_with("(") &&
                    (!Each.NeedsDefinition || startsDefinition(After.ltrim()));
           });
  });
}

} // namespace cuplumb
