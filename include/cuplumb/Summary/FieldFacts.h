// What some code stores in a field or static variable, together with what was
// true at each store. Facts merge in any order, across functions and files.

#ifndef CUPLUMB_SUMMARY_FIELDFACTS_H
#define CUPLUMB_SUMMARY_FIELDFACTS_H

#include "cuplumb/Engine/Program.h"
#include "cuplumb/Engine/Trace.h"

namespace cuplumb::analysis {

struct FieldFacts {
  static constexpr unsigned NoStore = 64;

  Hash Key = 0;
  unsigned Zeros = NoStore, GrainBits = 0;
  std::vector<Origin> Origins;
  bool Advances = false, IsReserved = false, IsGrown = false,
       IsRegistered = false;
  /// Values that it gets apart from any pointer beside it, which make it no tag
  /// of that pointer.
  std::vector<int64_t> LoneValues;
  bool HasOtherLoneValues = false;
  /// The fields that get the same value at each store, once there is a store.
  std::optional<std::vector<Tag>> Twins;

  void merge(const FieldFacts &Other);

  void fields(auto &Archive) {
    Archive(Key, Zeros, GrainBits, Origins, Advances, IsReserved, IsGrown,
            IsRegistered, LoneValues, HasOtherLoneValues, Twins);
  }
};

/// The key under which it is noted that some memory gets registered.
inline constexpr Hash AnyField = 1;

/// Equal for the stores that belong together: those to one object's fields, or
/// to static variables in one call.
const void *recordOf(Terms &Make, const Event &Store);

/// One entry for each field that \p Stores, in program order, concern.
std::vector<FieldFacts> factsOf(llvm::ArrayRef<const Event *> Stores,
                                Terms &Make, Program &Code);

/// Nothing if no more is known than its type says. \p Find gives the facts of
/// any field.
std::optional<FieldSummary>
summarizeField(Hash Key, llvm::function_ref<const FieldFacts *(Hash)> Find);

} // namespace cuplumb::analysis

#endif
