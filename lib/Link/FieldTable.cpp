#include "Tasks.h"

using namespace llvm;

namespace cuplumb::analysis {

FieldTable::FieldTable(const CallGraph &Graph, LinkServices &Services)
    : Graph(Graph), Services(Services) {
  for (const CallGraph::Module &Each : Graph.Modules)
    for (const ir::IndexedField &Field : Each.Listing.Fields)
      if (Field.Key)
        Declared.try_emplace(Field.Key, &Field);
}

void FieldTable::add(std::optional<unsigned> Unit, ArrayRef<FieldFacts> New) {
  for (const FieldFacts &Facts : New)
    Stores[Facts.Key].push_back({Unit, &Facts});
}

FieldTable::Closure FieldTable::closureOf(unsigned Unit, Hash Key) {
  const ir::IndexedField *Field = Declared.lookup(Key);
  if (!Field)
    return Closure::Open;
  if ((!Field->Header && !Field->Symbol) || Graph.isInWholeProgram(Unit) ||
      Services.seesAllUses(Graph.pathOf(Field->Header), Field->Name))
    return Closure::Closed;
  // Any file may declare such a variable for itself.
  if (!Field->Header)
    return Closure::ButForFriends;
  if (!Field->IsPrivate || !all_of(Field->Writers, [&](Hash Symbol) {
        return Graph.isDefined(Symbol);
      }))
    return Closure::Open;
  return Field->HasFriends ? Closure::ButForFriends : Closure::Closed;
}

const FieldTable::Answer &FieldTable::answer(unsigned Unit, Hash Key) {
  auto [Entry, IsNew] = Answers.try_emplace({Graph.programsOf(Unit), Key});
  Answer &New = Entry->second;
  Closure Seen =
      IsNew && Stores.contains(Key) ? closureOf(Unit, Key) : Closure::Open;
  if (Seen == Closure::Open)
    return New;

  std::map<Hash, FieldFacts> Merged;
  auto Find = [&](Hash Wanted) -> const FieldFacts * {
    if (!Merged.contains(Wanted))
      if (auto All = Stores.find(Wanted); All != Stores.end())
        for (auto [Other, Facts] : All->second)
          if (!Other || Graph.belongTogether(Unit, *Other))
            Merged[Wanted].merge(*Facts);
    return Merged.contains(Wanted) ? &Merged[Wanted] : nullptr;
  };
  std::optional<FieldSummary> Known = summarizeField(Key, Find);
  if (!Known)
    return New;
  // A friend out of view may compute with a class's members, so nothing is
  // proved of them; but what the class allocates is still for it to release.
  if (Seen == Closure::ButForFriends)
    Known = FieldSummary{.Origins = Known->Origins,
                         .IsRegistered = Known->IsRegistered};
  if (Known->Twin && closureOf(Unit, Known->Twin->Key) != Closure::Closed)
    Known->Twin = nullptr;
  New.Digest =
      ir::hashOf(StringRef(ir::Writer::write(*Known, /*WithLayouts=*/false)));
  New.Known = std::make_unique<FieldSummary>(std::move(*Known));
  return New;
}

Hash FieldTable::digest(unsigned Unit, ArrayRef<Hash> Keys) {
  Hash Result = 0;
  for (Hash Key : Keys)
    if (Hash Digest = answer(Unit, Key).Digest)
      Result = ir::hashOf(Result, Key, Digest);
  return Result;
}

} // namespace cuplumb::analysis
