// The text of a run-time report, and the record that carries it to the device.

#ifndef CUPLUMB_INSTRUMENT_MESSAGE_H
#define CUPLUMB_INSTRUMENT_MESSAGE_H

#include "cuplumb/Instrument/Target.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/StringSaver.h"
#include <string>
#include <vector>

namespace cuplumb::instrument {

/// One step of an inlining chain. Without line tables only Function is known.
struct Frame {
  /// Mangled or plain.
  llvm::StringRef Function;
  llvm::StringRef File;
  unsigned Line = 0;
  unsigned Column = 0;
  /// Whether the code comes with the toolkit, the compiler or the system.
  bool InLibrary = false;
};

/// Innermost first, and never empty.
using Chain = std::vector<Frame>;

bool isLibraryHeader(llvm::StringRef Path);

/// A function's name as a report shows it.
std::string displayName(llvm::StringRef Symbol);

/// "file:line:column", without a column that is not known.
std::string placeOf(const Frame &F);

/// The innermost frame with a line that is the user's, or null.
const Frame *usersFrame(const Chain &Frames);

/// Such as "read from".
llvm::StringRef describe(Direction Way);
llvm::StringRef describe(Space Memory);

/// "file:line:column" of the innermost frame that is the user's.
std::string locationOf(const Chain &Frames);

/// The variable that stands for a site in the program. All fields are little
/// endian.
namespace record {
/// 32 bits, zero until the site has been reported.
inline constexpr unsigned State = 0;
/// 8 bits: the alignment less one.
inline constexpr unsigned Mask = 4;
/// 8 bits: a Space.
inline constexpr unsigned Memory = 5;
/// 8 bits each: a Direction and a Subject.
inline constexpr unsigned Way = 6, What = 7;
/// 32 bits each: RecordMark, and a hash of the site.
inline constexpr unsigned Mark = 8, Key = 12;
/// A printf format for the name of the space, the name of the kernel, the
/// 64-bit operand, its remainder, and the three indices of block and thread.
inline constexpr unsigned Text = 16;
} // namespace record

/// The bits of a state. A thread that sets Taken goes on to print.
enum : unsigned { Taken = 1, Printed = 3 };
/// The one state of all the sites that stop the program.
inline constexpr char StopState[] = "__cuplumb_stop";

/// Before it traps, a thread stores RecordMark, its site's key and the 64-bit
/// operand to this variable. That leaves them in four registers in a row, where
/// `cuplumb run` finds them in a core file that holds no memory.
inline constexpr char LastRecord[] = "__cuplumb_record";
inline constexpr uint32_t RecordMark = 0xc0da11c9;

/// What follows a failed check.
enum class Reaction {
  PrintAndGoOn,
  PrintAndTrap,
  /// For a kernel with wgmma, which ptxas serialises if the kernel can print.
  Trap
};

inline Reaction reactionOf(bool GoOn, bool IsSilent) {
  if (GoOn)
    return Reaction::PrintAndGoOn;
  return IsSilent ? Reaction::Trap : Reaction::PrintAndTrap;
}

/// Warns that a file has kernels whose reaction is Trap.
void warnOfSilence(llvm::StringRef File);

/// With AtCaller the format takes the location first, as one more string.
std::string encodeSite(const Requirement &Need, const Chain &Frames,
                       bool AtCaller = false);

struct DecodedSite {
  Requirement Need;
  /// Empty if it has no line. A lone frame has no function.
  Chain Frames;
};

/// Finds a site by its key among the bytes of a module.
std::optional<DecodedSite> decodeSite(llvm::StringRef Module, uint32_t Key,
                                      llvm::StringSaver &Saver);

/// A record whose text is the location for an AtCaller site.
std::string encodeCaller(const Chain &Frames);

/// The names of the spaces in order, each padded with zeros to SpaceNameSize
/// bytes.
std::string spaceNames();
inline constexpr unsigned SpaceNameSize = 16;

/// A device function cannot know which kernel called it, so a kernel that
/// makes calls leaves its %gridid and its name, 64 bits each, in this table.
inline constexpr char KernelTable[] = "__cuplumb_kernels";
inline constexpr unsigned KernelTableSlots = 256;
inline constexpr char UnknownKernel[] = "(not instrumented)";

/// Whether a function that a module only declares is the driver's.
bool isSystemCall(llvm::StringRef Name);

} // namespace cuplumb::instrument

#endif
