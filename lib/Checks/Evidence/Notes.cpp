// Puts trails and call stacks into words.

#include "Context.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb::analysis {

constexpr size_t MaxNotes = 8;

std::string bytes(int64_t Count) {
  return formatv("{0} byte{1}", Count, Count == 1 ? "" : "s");
}

Spot spotIn(const Function &F, const Site *At, Side On) {
  return {At, F.QualifiedName, F.pattern(), On != Side::Device,
          On != Side::Host};
}

Spot spotOf(const Event &E) {
  const Site *At = E.At;
  const Activation *In = E.In;
  for (; In && In->isLibrary(); In = In->Caller)
    At = In->Call;
  return In ? spotIn(*In->Of, At, E.On) : Spot();
}

static std::string quoted(const Decl *D) {
  return D && !D->Name.empty() ? ("'" + D->Name + "'").str() : "";
}

static std::string nameOf(const Function *F) {
  return F->IsLambda ? "the lambda" : ("'" + F->Name + "'").str();
}

std::string nameOf(Value Pointer) {
  const Step *Place = Pointer.place();
  while (Place && Place->Is == Step::Member && Place->In->isLibrary())
    Place = Place->outer();
  if (Place && Place->Named && !Place->In->isLibrary())
    return quoted(Place->Named);
  const Object *Root = Pointer.root();
  if (isOfTensor(Root)) {
    const Object *State = Root->Address.Number->Sym->LoadedFrom;
    std::string Tensor = State ? spellInput(State->Address.Number) : "";
    return Tensor.empty() ? "" : "'" + Tensor + "'";
  }
  return !Root ? ""
               : quoted(Root->Named   ? Root->Named
                        : Root->Field ? Root->Field
                                      : Root->KnownAs);
}

std::string nameOf(Value Pointer, StringRef Role) {
  std::string Own = nameOf(Pointer);
  return ("the " + Role + (Own.empty() ? "" : " ") + Own).str();
}

static bool isOnLineOfAny(const Site *At, ArrayRef<Note> Notes) {
  return any_of(
      Notes, [&](const Note &N) { return ir::lineOf(N.At) == ir::lineOf(At); });
}

static std::string wordsFor(const Step &S, const Object *Root) {
  switch (S.Is) {
  case Step::Declared:
    return quoted(S.Named).empty() ? "" : quoted(S.Named) + " is declared here";
  case Step::Allocated:
    return "allocated here";
  case Step::Received:
    return Root && Root->Named ? quoted(Root->Named) +
                                     " comes from a caller that is not in view"
                               : "the pointer comes from here";
  case Step::Offset:
    return "the offset is added here";
  case Step::Passed:
  case Step::Launched:
    return "passed to " + nameOf(S.Callee) + " as " + S.Ty->quoted() + " here";
  case Step::Returned:
    return "returned from " + nameOf(S.Callee) + " here";
  default:
    return "";
  }
}

std::vector<Note> trailOf(Value Pointer, const Step *From, unsigned Bits) {
  std::vector<Note> Notes;
  DenseSet<ir::Hash> Lines;
  if (From) {
    Lines.insert(ir::lineOf(From->At));
    Bits = Log2_32(alignmentOf(From->Ty));
  }
  for (const Step *S = From ? From->Before : Pointer.Trail; S; S = S->Before) {
    if (!S->At || (S->Is == Step::Offset && S->Size->Zeros >= Bits))
      continue;
    std::string Words = wordsFor(*S, Pointer.root());
    bool IsOrigin = S->Is == Step::Declared || S->Is == Step::Allocated;
    if (!Words.empty() && (Lines.insert(ir::lineOf(S->At)).second || IsOrigin))
      Notes.push_back({S->At, Words});
    if (IsOrigin)
      break;
  }
  // The ends of a long way say the most.
  if (Notes.size() > MaxNotes)
    Notes.erase(Notes.begin() + MaxNotes / 2, Notes.end() - MaxNotes / 2);
  return Notes;
}

void addCallers(const Activation *In, std::vector<Note> &Notes) {
  std::vector<Note> Calls;
  for (; In && In->Caller; In = In->Caller)
    if (In->Begin && !In->isLibrary() && !isOnLineOfAny(In->Begin, Notes))
      Calls.push_back(
          {.At = In->Begin,
           .Message = nameOf(In->Of) + (In->Of->IsKernel ? " is launched here"
                                                         : " is called here"),
           .Is = Note::Call});
  append_range(Notes, ArrayRef(Calls).take_back(MaxNotes / 2));
}

void addOrigin(Value Pointer, StringRef Role, std::vector<Note> &Notes,
               MemorySpace Space) {
  const Object *Root = Pointer.root();
  if (Root && Root->Residences.size() > 1)
    for (const Residence &Each : Root->Residences)
      if (Each.Space == Space && Each.Allocated)
        return Notes.push_back(
            {Each.Allocated, (Role + " is allocated here").str()});
  const Step *Allocated = Pointer.last(Step::Allocated);
  if (!Root || (Root->Is == Object::Pointee && !Allocated))
    return;
  const Site *At = Root->Is == Object::Pointee ? Allocated->At : Root->At;
  const Activation *In = Root->Address.Trail->In;
  for (; Root->Is == Object::Allocation && In && In->isLibrary();
       In = In->Caller)
    At = In->Call;
  if (At)
    Notes.push_back(
        {At, (Role + (Root->Is == Object::Variable ? " is declared here"
                                                   : " is allocated here"))
                 .str()});
}

} // namespace cuplumb::analysis
