#include "cuplumb/Instrument/PTX/Reporter.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb::instrument::ptx {

static StringRef handlerName(bool GoOn) {
  return GoOn ? "__cuplumb_note" : "__cuplumb_fail";
}

std::string Reporter::data(StringRef Bytes, StringRef Owner) {
  std::string &Name = Variables[(Owner + Bytes).str()];
  if (!Name.empty())
    return Name;
  Name = "__cuplumb_data" + std::to_string(Variables.size());
  // ptxas reads words much faster than it does bytes.
  std::string Padded = Bytes.str();
  Padded.resize(alignTo(Bytes.size() + 1, 8));
  raw_string_ostream OS(Data);
  OS << ".global .align 8 .b64 " << Name << '[' << Padded.size() / 8 << "] = {";
  ListSeparator Comma(",");
  for (size_t At = 0; At < Padded.size(); At += 8)
    OS << Comma << "0x" << utohexstr(support::endian::read64le(&Padded[At]));
  OS << "};\n";
  return Name;
}

std::string Reporter::nameOf(const Function &F) {
  return data(displayName(F.Name));
}

static std::string recordAndTrap(StringRef Site, StringRef Operand) {
  return formatv(R"(	{{
	.reg .b32 cuplumb_key, cuplumb_low, cuplumb_high;
	ld.u32 cuplumb_key, [{0}+{1}];
	mov.b64 {{cuplumb_low, cuplumb_high}, {2};
	st.volatile.global.v4.u32 [{3}], {{{4}, cuplumb_key, cuplumb_low, cuplumb_high};
	}
	trap;
)",
                 Site, record::Key, Operand, LastRecord, RecordMark);
}

bool Reporter::mustBeSilent(const Function &F) const {
  auto IsProduct = [&](unsigned At) {
    return M.Statements[At].is("wgmma") && M.Statements[At].has("mma_async");
  };
  auto IsSystemCall = [&](unsigned At) {
    const StringRef *Callee = calleeOf(M.Statements[At]);
    return Callee && isSystemCall(*Callee);
  };
  return F.IsKernel && !M.IsDebug && any_of(F.body(), IsProduct) &&
         none_of(F.body(), IsSystemCall);
}

std::string Reporter::report(const Function &In, unsigned At,
                             const Requirement &Need, Reaction How) {
  bool GoOn = How == Reaction::PrintAndGoOn;
  bool AtCaller = TakesCaller.contains(In.Name);
  // A site is listed once for each kernel that holds it.
  std::string Site =
      data(encodeSite(Need, M.chainOf(In, At), AtCaller), GoOn ? In.Name : "");
  if (How == Reaction::Trap)
    return recordAndTrap(Site, OperandRegister);
  Handlers[GoOn] = true;
  FunctionsReport |= !In.IsKernel;
  return formatv(
      R"(	{{
	.reg .b64 cuplumb_site, cuplumb_kernel, cuplumb_caller;
	cvta.global.u64 cuplumb_site, {0};
	{1};
	{2};
	call {3}, (cuplumb_site, {4}, cuplumb_kernel, cuplumb_caller);
	}
{5})",
      Site,
      In.IsKernel ? "cvta.global.u64 cuplumb_kernel, " + nameOf(In)
                  : "mov.u64 cuplumb_kernel, 0",
      AtCaller ? "ld.param.u64 cuplumb_caller, [__cuplumb_caller]"
               : "mov.u64 cuplumb_caller, 0",
      handlerName(GoOn), OperandRegister, GoOn ? "" : "\texit;\n");
}

/// Leaves the launch in cuplumb_launch, and its slot of the table in
/// cuplumb_slot.
static std::string findKernelSlot() {
  return formatv(R"(	.reg .b64 cuplumb_launch, cuplumb_slot, cuplumb_name;
	mov.u64 cuplumb_launch, %gridid;
	and.b64 cuplumb_launch, cuplumb_launch, 0xffffffff;
	and.b64 cuplumb_slot, cuplumb_launch, {1};
	mov.u64 cuplumb_name, {0};
	mad.lo.u64 cuplumb_slot, cuplumb_slot, 16, cuplumb_name;
)",
                 KernelTable, KernelTableSlots - 1);
}

bool Reporter::mustAnnounce(const Function &Kernel) const {
  return any_of(Kernel.body(), [&](unsigned At) {
    const StringRef *Callee = calleeOf(M.Statements[At]);
    return Callee && !isSystemCall(*Callee) &&
           (FunctionsReport || none_of(M.Functions, [&](const Function &F) {
              return F.hasBody() && F.Name == *Callee;
            }));
  });
}

/// The first thread does this for the whole launch.
std::string Reporter::announce(const Function &Kernel) {
  return formatv(R"({{
	.reg .b32 cuplumb_block, cuplumb_thread; .reg .pred cuplumb_later;
	mov.u32 cuplumb_block, %ctaid.x;
	mov.u32 cuplumb_thread, %tid.x;
	or.b32 cuplumb_thread, cuplumb_thread, cuplumb_block;
	setp.ne.u32 cuplumb_later, cuplumb_thread, 0;
	@cuplumb_later bra $L__cuplumb_announced;
{0}	cvta.global.u64 cuplumb_name, {1};
	st.global.v2.u64 [cuplumb_slot], {{cuplumb_launch, cuplumb_name};
$L__cuplumb_announced:
	}
	)",
                 findKernelSlot(), nameOf(Kernel));
}

/// Never ".noreturn": ptxas would let the handler overwrite uniform registers
/// that the other threads of the warp still use, and they may fault first.
static std::string handlerHeader(bool GoOn) {
  return formatv(".func {0}(.param .b64 __cuplumb_site, .param .b64 "
                 "__cuplumb_operand, .param .b64 __cuplumb_kernel, .param .b64 "
                 "__cuplumb_caller)",
                 handlerName(GoOn));
}

/// One thread prints. If the program is to stop, the others wait for it, since
/// a trap would end it in mid-sentence.
std::string Reporter::handler(bool GoOn) {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << handlerHeader(GoOn) << R"(
{
	.local .align 8 .b8 %arguments[64];
	.reg .b64 %site, %operand, %kernel, %caller, %state, %wide, %list;
	.reg .b32 %word, %space;
	.reg .pred %is, %generic;
	ld.param.u64 %site, [__cuplumb_site];
	ld.param.u64 %operand, [__cuplumb_operand];
	ld.param.u64 %kernel, [__cuplumb_kernel];
	ld.param.u64 %caller, [__cuplumb_caller];
)";
  if (GoOn)
    OS << "\tsetp.ne.u64 %is, %caller, 0;\n"
          "\tselp.b64 %state, %caller, %site, %is;\n";
  else
    OS << "\tcvta.global.u64 %state, " << StopState << ";\n";
  OS << formatv(R"(	atom.or.b32 %word, [%state], {0};
	setp.ne.u32 %is, %word, 0;
	@%is bra $L__after;

	add.u64 %wide, %caller, {1};
	st.local.u64 [%arguments], %wide;
	ld.u8 %space, [%site+{2}];
	setp.eq.u32 %generic, %space, {3};
	@%generic mov.u32 %space, {4};
)",
                unsigned{Taken}, record::Text, record::Memory,
                +to_underlying(Space::Generic), +to_underlying(Space::Global));
  for (auto [Name, S] : {std::pair("shared", Space::Shared),
                         {"local", Space::Local},
                         {"const", Space::Constant}})
    OS << formatv("\tisspacep.{0} %is, %operand;\n"
                  "\tand.pred %is, %is, %generic;\n"
                  "\t@%is mov.u32 %space, {1};\n",
                  Name, +to_underlying(S));
  OS << formatv(R"(	cvta.global.u64 %wide, {0};
	mad.wide.u32 %wide, %space, {1}, %wide;
	st.local.u64 [%arguments+8], %wide;

{2}	membar.sys;
	ld.global.v2.u64 {{%wide, cuplumb_name}, [cuplumb_slot];
	setp.eq.u64 %is, %wide, cuplumb_launch;
	cvta.global.u64 %wide, {3};
	setp.ne.and.u64 %is, cuplumb_name, 0, %is;
	@%is mov.u64 %wide, cuplumb_name;
	setp.ne.u64 %is, %kernel, 0;
	@%is mov.u64 %wide, %kernel;
	st.local.u64 [%arguments+16], %wide;

	st.local.u64 [%arguments+24], %operand;
	ld.u8 %wide, [%site+{4}];
	and.b64 %wide, %wide, %operand;
	st.local.u32 [%arguments+32], %wide;
)",
                data(spaceNames()), SpaceNameSize, findKernelSlot(),
                data(UnknownKernel), record::Mask);
  unsigned Offset = 32;
  for (StringRef Index :
       {"ctaid.x", "ctaid.y", "ctaid.z", "tid.x", "tid.y", "tid.z"})
    OS << formatv("\tmov.u32 %word, %{0};\n"
                  "\tst.local.u32 [%arguments+{1}], %word;\n",
                  Index, Offset += 4);
  OS << formatv(R"(
	cvta.local.u64 %list, %arguments;
	setp.eq.u64 %is, %caller, 0;
	@%is add.u64 %list, %list, 8;
	add.u64 %wide, %site, {0};
	call (%word), vprintf, (%wide, %list);
	membar.sys;
	st.volatile.u32 [%state], {1};
$L__after:
)",
                record::Text, unsigned{Printed});
  if (GoOn)
    OS << "\tret;\n}\n";
  else
    OS << formatv("\tld.volatile.u32 %word, [%state];\n"
                  "\tsetp.ne.u32 %is, %word, {0};\n"
                  "\t@%is bra $L__after;\n{1}}\n",
                  unsigned{Printed}, recordAndTrap("%site", "%operand"));
  return Text;
}

void Reporter::finish(Edits &Changes) {
  std::string Declarations, Definitions;
  for (bool GoOn : {false, true}) {
    if (!Handlers[GoOn])
      continue;
    Declarations += handlerHeader(GoOn) + ";\n";
    Definitions += handler(GoOn);
  }
  if (Data.empty())
    return;
  // Modules that are linked together have one of each between them.
  Changes.insertAfter(M.Statements[M.EndOfPreamble].Text,
                      formatv("\n\n.weak .global .align 16 .b8 {0}[{1}];\n"
                              ".weak .global .align 16 .b8 {2}[4];\n"
                              ".weak .global .align 16 .b8 {3}[16];\n{4}{5}",
                              KernelTable, 16 * KernelTableSlots, StopState,
                              LastRecord, Data, Declarations));
  if (!Definitions.empty() && none_of(M.Functions, [](const Function &F) {
        return F.Name == "vprintf";
      }))
    Definitions.insert(0, ".extern .func (.param .b32 func_retval0) "
                          "vprintf(.param .b64 vprintf_param_0, .param .b64 "
                          "vprintf_param_1);\n");
  Changes.insertAfter(M.Statements[M.Functions.back().End].Text,
                      "\n" + Definitions);
}

} // namespace cuplumb::instrument::ptx
