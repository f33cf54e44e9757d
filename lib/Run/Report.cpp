#include "cuplumb/Run/Report.h"
#include "cuplumb/Driver/Files.h"
#include "cuplumb/Report/Sources.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuplumb::fault {

static constexpr size_t LongestChain = 20;

static Place placeOf(const Frame &F, StringRef Directory) {
  if (!F.Line)
    return {};
  // Python's "<stdin>" and the like are no paths.
  bool IsPath = !Directory.empty() && !F.File.starts_with('<');
  return {IsPath ? pathFrom(Directory, F.File) : F.File.str(), F.Line,
          F.Column};
}

static std::string textOf(const Place &P) {
  return instrument::placeOf(
      {"", shortPath(P.File, realPath(".")), P.Line, P.Column});
}

static Report::Line lineFor(unsigned Depth, const Twine &Prefix, const Frame &F,
                            StringRef Directory) {
  Report::Line L = {Depth, Prefix.str(), placeOf(F, Directory)};
  if (!F.Function.empty())
    L.Text += " '" + instrument::displayName(F.Function) + "'";
  if (F.Line)
    L.Text += " at " + textOf(L.Where);
  else if (!F.File.empty())
    L.Text += " in " + sys::path::filename(F.File).str();
  return L;
}

void Report::add(unsigned Depth, const Twine &Text) {
  Lines.push_back({Depth, Text.str()});
}

void Report::add(unsigned Depth, const Chain &Frames) {
  // A library's inner calls say little: keep its two ends. What started the
  // user's code, as a test runner does, says nothing.
  Chain Shown;
  for (auto [Index, F] : enumerate(Frames))
    if (Index == 0 || !F.InLibrary ||
        (Index + 1 < Frames.size() && !Frames[Index + 1].InLibrary))
      Shown.push_back(F);
  const Frame *Users = instrument::usersFrame(Shown);
  for (auto [Index, F] : enumerate(Shown)) {
    if (Index < LongestChain / 2 || Shown.size() - Index <= LongestChain / 2 ||
        &F == Users)
      Lines.push_back(lineFor(Depth, "from", F, Directory));
    else if (Lines.back().Text != "...")
      add(Depth, "...");
  }
}

void Report::addBriefly(unsigned Depth, const Twine &Text,
                        const Chain &Frames) {
  const Frame *Users = instrument::usersFrame(Frames);
  if (Frames.empty())
    return add(Depth, Text);
  Lines.push_back(lineFor(Depth, Text, Users ? *Users : Frames[0], Directory));
}

void Report::locate(const Chain &Frames) {
  if (const Frame *Users = instrument::usersFrame(Frames); Users && !Where.Line)
    Where = placeOf(*Users, Directory);
}

std::string Report::text() const {
  std::string Text = escapeControls((Where.Line ? textOf(Where) : "cuplumb") +
                                    ": error: " + Message + " [cuplumb]");
  for (const Line &L : Lines)
    Text.append("\n").append(2 * L.Depth, ' ').append(escapeControls(L.Text));
  return Text + '\n';
}

Diagnostic Report::diagnostic() const {
  auto Resolved = [](const Place &P) {
    return P.Line ? Place{realPath(P.File), P.Line, std::max(P.Column, 1U)} : P;
  };
  Diagnostic D = {"cuplumb-fault", Resolved(Where), Message};
  for (const Line &L : Lines) {
    D.Message.append("\n").append(2 * L.Depth, ' ').append(L.Text);
    if (L.Where.Line)
      D.Notes.push_back({Resolved(L.Where), L.Text});
  }
  return D;
}

} // namespace cuplumb::fault
