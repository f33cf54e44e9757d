#include "cuplumb/Driver/Parsing/Prefix.h"
#include "cuplumb/Driver/Files.h"
#include "cuplumb/Driver/Parsing/Directives.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using sys::path::parent_path;

namespace cuplumb {

/// Parsing this much takes less time than loading one more layer.
static constexpr size_t MaxLightBytes = 16 << 10;

static bool isPragmaOnce(const Directive &D) {
  return D.Name == "pragma" && D.Operand == "once";
}

/// The header that a quoted #include finds beside its includer, if any.
static std::string localHeader(const Directive &D, StringRef Includer) {
  if (!D.isQuotedInclude())
    return "";
  std::string Path = pathFrom(parent_path(Includer), D.includedName());
  return sys::fs::is_regular_file(Path) ? inRealDirectory(Path) : "";
}

/// Whether D means the same in another file.
static bool isMovable(const Directive &D, StringRef LocalHeader) {
  // Whether that is defined depends on the whole file.
  if (D.Operand.contains("__NVCC__"))
    return false;
  if (D.Name == "include")
    return !D.includedName().empty() &&
           LocalHeader.find_first_of("\"\n\r") == StringRef::npos;
  if (D.Name == "pragma")
    return !D.Operand.contains("system_header") && !isPragmaOnce(D);
  return is_contained({"define", "undef", "if", "ifdef", "ifndef", "elif",
                       "else", "endif", "error", "warning"},
                      D.Name) &&
         !(D.Operand.contains("__has_include") && D.Operand.contains('"'));
}

static std::string spell(const Directive &D, StringRef LocalHeader) {
  if (!LocalHeader.empty())
    return ("#include \"" + LocalHeader + "\"\n").str();
  if (D.Name == "include")
    return ("#include " + D.Operand + "\n").str();
  return (D.Text + "\n").str();
}

static void addNew(std::vector<std::string> &Steps,
                   ArrayRef<std::string> More) {
  for (const std::string &Step : More)
    if (!is_contained(Steps, Step))
      Steps.push_back(Step);
}

const PrefixScanner::Header &
PrefixScanner::scanHeader(const std::string &Path) {
  auto [Slot, IsNew] = Headers.try_emplace(Path);
  Header &Result = Slot->second;
  if (!IsNew)
    return Result;
  Result.IsBeingScanned = true;
  std::string Text = expectedToOptional(readTextFile(Path)).value_or("");
  std::vector<std::string> Hoisted;
  bool HasPragmaOnce = false;
  size_t Includes = 0;
  for (const Directive &D : leadingDirectives(Text)) {
    if (isPragmaOnce(D)) {
      HasPragmaOnce = true;
      continue;
    }
    std::string Local = localHeader(D, Path);
    if (D.Name != "include" || !isMovable(D, Local))
      break;
    if (!Local.empty()) {
      const Header &Inner = scanHeader(Local);
      // In a cycle, the order depends on which header is entered first.
      if (Inner.IsBeingScanned)
        return Result = {};
      addNew(Hoisted, Inner.Hoisted);
      if (!Inner.CanBeHoisted)
        break;
    }
    addNew(Hoisted, spell(D, Local));
    ++Includes;
  }
  bool IsLight = Text.size() <= MaxLightBytes &&
                 count_if(allDirectives(Text), [](const Directive &D) {
                   return D.Name.starts_with("include");
                 }) == ptrdiff_t(Includes);
  return Result = {Hoisted, HasPragmaOnce, IsLight};
}

Prefix PrefixScanner::scan(StringRef File, const std::string &Text) {
  // A comment that suppresses a finding in a macro has to stay with the macro.
  size_t Limit = Text.find("NOLINT");
  Prefix Result;
  // Steps that count once an #include follows, and the conditional being read.
  std::vector<std::string> Steps;
  std::string Step;
  bool StepIncludes = false;
  int Depth = 0;
  for (const Directive &D : leadingDirectives(Text)) {
    if (isPragmaOnce(D) && Depth == 0)
      continue;
    std::string Local = localHeader(D, File);
    if (!isMovable(D, Local) || (D.Name == "define" && D.Next > Limit))
      break;
    bool IsLight = false;
    if (!Local.empty() && Depth == 0) {
      const Header &Own = scanHeader(Local);
      size_t Before = Steps.size();
      addNew(Steps, Own.Hoisted);
      IsLight = Own.IsLight;
      if (IsLight && Steps.size() > Before)
        Result = {Steps, unsigned(D.Text.data() - Text.data())};
    }
    Step += spell(D, Local);
    StepIncludes |= D.Name == "include" && !IsLight;
    Depth += D.Name.starts_with("if") - (D.Name == "endif");
    if (Depth < 0)
      break;
    if (Depth > 0)
      continue;
    Steps.push_back(std::exchange(Step, ""));
    if (std::exchange(StepIncludes, false))
      Result = {Steps, D.Next};
  }
  return Result;
}

} // namespace cuplumb
