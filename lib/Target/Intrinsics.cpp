// The order of arguments is that of LLVM's IntrinsicsNVVM.td.

#include "cuplumb/Target/Intrinsics.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb::target {

/// The start of a name after "llvm.nvvm.", and its instruction. The first row
/// that matches is used.
static constexpr std::pair<StringRef, StringRef> Spellings[] = {
    {"cp.async.mbarrier", "cp.async.mbarrier [$0];"},
    {"cp.async.bulk.global.to", "cp.async.bulk [$0], [$2], $3, [$1];"},
    {"cp.async.bulk.shared.cta.to.cluster",
     "cp.async.bulk [$0], [$2], $3, [$1];"},
    {"cp.async.bulk.shared.cta.to.global", "cp.async.bulk [$0], [$1], $2;"},
    {"cp.async.bulk.prefetch", "cp.async.bulk.prefetch [$0], $1;"},
    {"cp.async.bulk.tensor.g2s", "cp.async.bulk.tensor [$0], [$2, {}], [$1];"},
    {"cp.async.bulk.tensor.s2g", "cp.async.bulk.tensor [$1, {}], [$0];"},
    {"cp.async.bulk.tensor.reduce",
     "cp.reduce.async.bulk.tensor [$1, {}], [$0];"},
    {"cp.async.bulk.tensor.prefetch",
     "cp.async.bulk.prefetch.tensor [$0, {}];"},
    {"st.bulk", "st.bulk [$0], $1;"},
    {"mbarrier.init", "mbarrier.init [$0];"},
    {"mbarrier.test.wait", "mbarrier.test_wait [$0];"},
    {"mbarrier.try.wait", "mbarrier.try_wait [$0];"},
    {"mbarrier", "mbarrier [$0];"},
    {"tensormap.replace", "tensormap.replace [$0];"},
    {"clusterlaunchcontrol.try_cancel",
     "clusterlaunchcontrol.try_cancel [$0], [$1];"},
    {"tcgen05.alloc", "tcgen05.alloc [$0];"},
    {"tcgen05.commit", "tcgen05.commit [$0];"},
    {"applypriority", "applypriority [$0];"},
    {"discard", "discard [$0];"},
};

std::string spellIntrinsic(StringRef Name, unsigned Arguments,
                           unsigned ResultBits) {
  if (!Name.consume_front("llvm.nvvm."))
    return "";

  for (auto [Prefix, Spelling] : Spellings)
    if (Name.starts_with(Prefix))
      return Spelling.str();
  if (Name.starts_with("cp.async.c")) {
    StringRef SourceSize = Name.consume_back(".s") ? ", $2" : "";
    auto [Opcode, Size] = Name.rsplit('.');
    return formatv("{0} [$0], [$1], {1}{2};", Opcode, Size, SourceSize);
  }
  if (Name.starts_with("wmma") && Name.contains(".stride"))
    return formatv("{0} _, [$0], ${1};", Name, Arguments - 1);
  if (Name.starts_with("wmma") || Name.substr(2).starts_with("matrix"))
    return formatv("{0} [$0];", Name);
  if (Name.starts_with("atomic") || Name.starts_with("ldu"))
    return formatv("{0}.b{1} _, [$0];",
                   Name.starts_with("ldu") ? "ldu.global" : "atom", ResultBits);
  return "";
}

} // namespace cuplumb::target
