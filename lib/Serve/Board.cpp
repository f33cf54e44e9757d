#include "cuplumb/Serve/Board.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetOperations.h"

using namespace llvm;

namespace cuplumb::serve {

void Board::setAlone(const std::string &Root, const std::string &File,
                     std::vector<Marker> Found) {
  Project &Own = Projects[Root];
  Own.Alone[File] = std::move(Found);
  Own.IsCurrent = false;
}

void Board::setProject(const std::string &Root, std::vector<Marker> Found) {
  Project &Own = Projects[Root];
  DenseSet<ir::Hash> Alone, Whole;
  for (const auto &[File, Markers] : Own.Alone)
    for (const Marker &Each : Markers)
      if (!Each.Check.empty())
        Alone.insert(Each.Identity);
  for (const Marker &Each : Found)
    Whole.insert(Each.Identity);
  Own.Added = set_difference(Whole, Alone);
  Own.Explained = set_difference(Alone, Whole);
  Own.Whole = std::move(Found);
  Own.IsCurrent = true;
}

void Board::addProblem(const std::string &Root, Marker Problem) {
  std::vector<Marker> &Own = Projects[Root].Alone[Problem.Main.Where.File];
  // A fault of the configuration is met twice.
  if (none_of(Own, [](const Marker &Each) { return Each.Check.empty(); }))
    Own.push_back(std::move(Problem));
}

void Board::close(const std::string &Root, const std::string &File) {
  Project &Own = Projects[Root];
  Own.Alone.erase(File);
  Own.IsCurrent = false;
  if (Own.Alone.empty())
    Projects.erase(Root);
}

void Board::noteEdit(StringRef File, StringRef Before, StringRef After) {
  SmallVector<StringRef, 0> Old, New;
  Before.split(Old, '\n');
  After.split(New, '\n');
  // The lines from Begin to End are replaced.
  int Begin = int(mismatch(Old, New).first - Old.begin());
  int End = int(Old.size()), Growth = int(New.size()) - End;
  while (End > Begin && End + Growth > Begin &&
         Old[End - 1] == New[End + Growth - 1])
    --End;
  auto IsLost = [&](Remark &Each) {
    Region &At = Each.Where;
    if (At.File != File || At.LastLine < Begin)
      return false;
    bool IsTouched = At.FirstLine < End;
    At.FirstLine += Growth;
    At.LastLine += Growth;
    return IsTouched;
  };
  auto Update = [&](std::vector<Marker> &Markers) {
    erase_if(Markers, [&](Marker &Each) {
      erase_if(Each.Notes, IsLost);
      erase_if(Each.Actions,
               [&](Action &A) { return any_of(A.Edits, IsLost); });
      return IsLost(Each.Main);
    });
  };
  for (auto &[Root, Own] : Projects) {
    Update(Own.Whole);
    for_each(make_second_range(Own.Alone), Update);
  }
}

std::map<std::string, std::vector<const Marker *>> Board::shown() const {
  std::map<std::string, std::vector<const Marker *>> ByFile;
  auto Show = [&](const Marker &New) {
    auto &Markers = ByFile[New.Main.Where.File];
    if (none_of(Markers, [&](const Marker *Known) {
          return Known->Identity == New.Identity &&
                 Known->Main.Where == New.Main.Where;
        }))
      Markers.push_back(&New);
  };
  for (const auto &[Root, Own] : Projects) {
    for (const auto &[File, Markers] : Own.Alone)
      for (const Marker &Each : Markers)
        if (Each.Check.empty() ||
            (!Own.IsCurrent && !Own.Explained.contains(Each.Identity)))
          Show(Each);
    for (const Marker &Each : Own.Whole)
      if (Own.IsCurrent || Own.Added.contains(Each.Identity))
        Show(Each);
  }
  return ByFile;
}

} // namespace cuplumb::serve
