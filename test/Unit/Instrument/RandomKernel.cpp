#include "RandomKernel.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb::instrument {

namespace {
class Writer {
public:
  explicit Writer(std::mt19937 &Random) : Random(Random) {}
  std::string kernel();

private:
  unsigned below(unsigned Limit) { return Random() % Limit; }
  template <typename T> T oneOf(std::initializer_list<T> Choices) {
    return Choices.begin()[below(Choices.size())];
  }
  std::string anyValue() { return Values[below(Values.size())]; }
  std::string fresh(StringRef Stem) {
    return Stem.str() + std::to_string(Names++);
  }

  std::string condition();
  std::string guard() { return below(6) == 0 ? "@!" + condition() + " " : ""; }
  void arithmetic();
  void access();
  void branch(unsigned Depth);
  void loop(unsigned Depth);
  void statements(unsigned Depth);

  std::mt19937 &Random;
  std::string Text;
  raw_string_ostream OS{Text};
  /// The first ParameterCount are written many times, and the others once.
  std::vector<std::string> Values;
  unsigned Names = 0;
};
} // namespace

std::string Writer::condition() {
  std::string Masked = fresh("%rd"), Predicate = fresh("%p");
  OS << formatv("and.b64 {0}, {1}, 32;\nsetp.ne.u64 {2}, {0}, 0;\n", Masked,
                anyValue(), Predicate);
  return Predicate;
}

void Writer::arithmetic() {
  bool IsNew = below(2) == 0;
  std::string Guard = IsNew ? "" : guard(), Predicate = condition();
  std::string Target = IsNew ? fresh("%rd") : Values[below(ParameterCount)];
  std::string A = anyValue(), B = anyValue();
  const char *Form =
      oneOf({"add.s64 {0}, {1}, {2}", "add.s64 {0}, {1}, {3}",
             "add.s64 {0}, {1}, {3}", "sub.s64 {0}, {1}, {2}",
             "mul.lo.s64 {0}, {1}, {2}", "mov.b64 {0}, {1}",
             "mad.lo.s64 {0}, {1}, {3}, {2}", "shl.b64 {0}, {1}, 2",
             "shr.u64 {0}, {1}, 1", "and.b64 {0}, {1}, -8",
             "or.b64 {0}, {1}, {3}", "xor.b64 {0}, {1}, {2}",
             "min.u64 {0}, {1}, {2}", "selp.b64 {0}, {1}, {2}, {4}"});
  OS << Guard
     << formatv(false, Form, Target, A, B,
                oneOf({16, 16, 32, 48, 64, -16, 8, 4}), Predicate)
     << ";\n";
  if (IsNew)
    Values.push_back(Target);
}

void Writer::access() {
  std::string Guard = guard(), Base = anyValue();
  int Offset = oneOf({0, 0, 0, 16, 32, -16, 64, 8});
  if (Guard.empty() && below(4) == 0) {
    Values.push_back(fresh("%rd"));
    OS << formatv("ld.global.u64 {0}, [{1}+{2}];\n", Values.back(), Base,
                  Offset);
    return;
  }
  OS << Guard
     << formatv("st.global.{0} [{1}+{2}], 0;\n",
                oneOf({"u32", "u64", "v2.u64"}), Base, Offset);
}

void Writer::branch(unsigned Depth) {
  std::string Predicate = condition(), Else = fresh("L"), End = fresh("L");
  OS << formatv("@{0} bra {1};\n", Predicate, Else);
  statements(Depth);
  OS << (below(8) == 0 ? "ret" : "bra " + End) << ";\n" << Else << ":\n";
  if (below(2) == 0)
    statements(Depth);
  OS << End << ":\n";
}

void Writer::loop(unsigned Depth) {
  std::string Count = fresh("%rd"), Again = fresh("%p"), Top = fresh("L");
  std::string Middle = fresh("L");
  OS << formatv("mov.u64 {0}, 0;\n", Count);
  // The loop is entered from above, by a jump, or also in its middle.
  unsigned Way = below(6);
  if (Way < 3) {
    std::string Guard = Way == 0 ? "" : "@" + condition() + " ";
    OS << Guard << "bra " << (Way == 2 ? Middle : Top) << ";\n";
  }
  OS << Top << ":\n";
  statements(Depth);
  OS << Middle << ":\n";
  statements(Depth);
  OS << formatv(
      "add.s64 {0}, {0}, 1;\nsetp.lt.u64 {1}, {0}, 3;\n@{1} bra {2};\n", Count,
      Again, Top);
}

void Writer::statements(unsigned Depth) {
  size_t Visible = Values.size();
  for (unsigned Count = 1 + below(Depth == 0 ? 8 : 3); Count > 0; --Count) {
    unsigned Kind = below(Depth < 2 ? 8 : 6);
    if (Kind < 3)
      arithmetic();
    else if (Kind < 6)
      access();
    else if (Kind == 6)
      branch(Depth + 1);
    else
      loop(Depth + 1);
  }
  Values.resize(Visible);
}

std::string Writer::kernel() {
  OS << ".version 8.0\n.target sm_90\n.address_size 64\n.visible .entry "
        "kernel(";
  for (unsigned Index = 0; Index < ParameterCount; ++Index)
    OS << (Index ? ", " : "") << ".param .u64 p" << Index;
  OS << ")\n{\n.reg .b64 %rd<1000>;\n.reg .pred %p<1000>;\n";
  for (unsigned Index = 0; Index < ParameterCount; ++Index) {
    Values.push_back(fresh("%rd"));
    OS << formatv("ld.param.u64 {0}, [p{1}];\n", Values.back(), Index);
  }
  statements(0);
  OS << (below(2) == 0 ? "ret;\n}\n" : "}\n");
  return Text;
}

std::string randomKernel(std::mt19937 &Random) {
  return Writer(Random).kernel();
}

} // namespace cuplumb::instrument
