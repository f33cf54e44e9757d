// cuplumb-memcpy-reversed

#include "Registry.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb::analysis {

static bool isReversed(const Copy &Call) {
  const Operand &To = Call.To, &From = Call.From;
  const Copy::Case &C = Call.Cases[0];
  bool IsTakenForResult = From.NextRead;
  // A kernel that writes pageable memory is a defect of another kind.
  if (To.WrittenByKernel &&
      (C.To == MemorySpace::Pageable || C.To == MemorySpace::Stack))
    return false;
  if (From.IsUnwritten)
    return To.HasUnreadData || (IsTakenForResult && !To.IsUnwritten) ||
           (To.IsUnknown && To.IsOnlyReleased) ||
           // Unwritten input serves a benchmark; an unwritten result serves
           // nobody.
           (!mayBeHost(C.From) && To.NextRead);
  // A reset leaves its source alone, or goes on to use the destination.
  if (!From.IsDefaultFilled || From.IsConstant || !IsTakenForResult)
    return false;
  bool IsReadback = !mayBeHost(C.From) && !mayBeDevice(C.To);
  if ((To.IsUsedLater || To.NextTouchTime < From.NextReadTime) && !IsReadback)
    return false;
  return (To.HasUnreadData && !To.IsDefaultFilled) ||
         (To.IsOnlyReleased && !To.IsUnwritten && !To.IsDefaultFilled) ||
         (To.IsUnknown && From.IsZeroed && mayBeHost(C.From));
}

Result checkMemcpyReversed(const Copy &Call) {
  if (Call.E.Copied->mayBeRecorded() || Call.Cases.empty() ||
      any_of(Call.Cases, isContradictory) || !isReversed(Call) ||
      !isFeasible(Call.Make, Call.E.Where))
    return std::nullopt;
  const Operand &To = Call.To, &From = Call.From;
  const Copy::Case &C = Call.Cases[0];
  std::string Source = nameOf(From.Pointer);
  Finding New = Call.finding(formatv(
      "'{0}' overwrites {1} from {2}, which {3}", Call.E.Operation,
      To.WrittenByKernel && To.HasUnreadData ? "a kernel's unread output"
      : To.HasUnreadData                     ? "data that nothing has read"
                                             : "its destination",
      Source.empty() ? describe(C.From) : Source,
      From.IsUnwritten ? "nothing has written"
                       : "holds only its initial fill"));
  New.Notes.insert(
      New.Notes.begin(),
      {From.NextRead, "the source is read here as if it held the result"});
  // Under an explicit kind, a swap between the sides needs a new kind too.
  bool KindStays =
      C.Kind != CopyKind::HostToDevice && C.Kind != CopyKind::DeviceToHost;
  if (std::optional<Note> Fix =
          KindStays && To.HasUnreadData ? Call.swapOperands() : std::nullopt)
    New.Notes.push_back(*Fix);
  return New;
}

} // namespace cuplumb::analysis
