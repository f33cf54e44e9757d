#include "cuplumb/Driver/Parsing/Preambles.h"
#include "cuplumb/Driver/Parsing/Prefix.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace cuplumb {

static bool fromJSON(const json::Value &Value, Layer &L, json::Path Path) {
  json::ObjectMapper Object(Value, Path);
  return Object && Object.map("chain", L.Chain) &&
         Object.map("inputs", L.Inputs) && Object.map("shared", L.IsShared);
}

static std::string serialize(const Layer &L) {
  return formatv("{0}", json::Value(json::Object{{"chain", L.Chain},
                                                 {"inputs", L.Inputs},
                                                 {"shared", L.IsShared}}));
}

static std::optional<Layer> deserialize(StringRef Text) {
  return expectedToOptional(json::parse<Layer>(Text));
}

void Preambles::request(Recipe Wanted, unsigned Timeout, size_t Rank,
                        Continuation Then) {
  // A header names its parent by path, so it is of no use in a moved cache.
  std::vector<std::string> Keys = {
      "layer-" + digest({Wanted.commandForFirst(0).Digest, Store.pathOf(""),
                         Wanted.Shared ? "shared" : ""})};
  for (const std::string &Step : Wanted.Steps)
    Keys.push_back(
        "layer-" +
        digest({Keys.back(), Step, Wanted.commandForFirst(Keys.size()).Digest,
                Wanted.sharesFirst(Keys.size()) ? "shared" : ""}));
  for (const std::string &Key : Keys)
    ++Nodes[Key].Requests;
  Requests.push_back(
      {std::move(Wanted), Timeout, Rank, std::move(Then), std::move(Keys)});
}

bool Preambles::isIntact(const Layer &L) {
  return all_of(L.Chain, [&](const PrecompiledHeader &Header) {
    auto [Known, IsNew] = FileDigests.try_emplace(Header.Key);
    if (IsNew)
      Known->second = Store.digestOfFile(Header.Key);
    return Known->second == Header.Digest;
  });
}

Preambles::Node &Preambles::lookUp(StringRef Key) {
  Node &N = Nodes[Key];
  if (std::exchange(N.WasLookedUp, true))
    return N;
  if (std::optional<std::string> Text = Store.read(Key))
    N.Stored = deserialize(*Text);
  if (N.Stored && Checker.areCurrent(N.Stored->Inputs) && isIntact(*N.Stored))
    N.Ready = N.Stored;
  return N;
}

void Preambles::whenReady(StringRef Key, Continuation Then) {
  Node &N = Nodes[Key];
  if (N.Ready)
    Then(*N.Ready);
  else
    N.Waiting.push_back(std::move(Then));
}

void Preambles::plan(Request &R) {
  // Layers end after the CUDA headers, before the first header that the user
  // is likely to edit, where the command changes, where requests part ways, and
  // where one ended in an earlier run, which may have seen more files than this
  // one.
  size_t FirstLocal = find_if(R.Steps, includesLocalHeader) - R.Steps.begin();
  // A target's macros are not worth a layer: from the fifth on, Clang merges
  // their tables of names, and thereby loads every global declaration.
  if (R.SharedSteps < FirstLocal &&
      none_of(
          ArrayRef(R.Steps).slice(R.SharedSteps, FirstLocal - R.SharedSteps),
          [](StringRef Step) { return Step.contains("include"); }))
    FirstLocal = R.SharedSteps;
  auto EndsLayer = [&](size_t Count) {
    Node &N = lookUp(R.Keys[Count]);
    return Count == 0 || Count == FirstLocal || N.Stored ||
           Count == R.SharedSteps ||
           N.Requests > Nodes[R.Keys[Count + 1]].Requests;
  };
  for (size_t End = R.Steps.size();;) {
    Node &N = lookUp(R.Keys[End]);
    if (N.Ready || std::exchange(N.IsPlanned, true))
      break;
    if (End == 0) {
      build(R, 0, 0, Layer());
      break;
    }
    size_t Begin = End - 1;
    while (!EndsLayer(Begin))
      --Begin;
    whenReady(R.Keys[Begin], [this, &R, Begin, End](const Layer &Parent) {
      if (Parent.isUsable())
        build(R, Begin, End, Parent);
      else
        publish(R.Keys[End], Parent);
    });
    End = Begin;
  }
  whenReady(R.Keys.back(), std::move(R.Then));
}

void Preambles::start() {
  for (; Planned < Requests.size(); ++Planned)
    plan(Requests[Planned]);
}

/// Runs in a job, and returns L with one more header, serialized.
static std::string extendLayer(const ParseInput &Input, Layer L,
                               bool IsShared) {
  PrecompiledHeader Header;
  ParseResult Result = precompile(Input, Header);
  append_range(L.Inputs, Result.Inputs);
  L.IsShared = IsShared;
  if (!IsShared)
    Header.Lookups.clear();
  if (!Header.Digest.empty() && Result.ErrorCount == 0) {
    L.Chain.push_back(Header);
    return serialize(L);
  }
  Input.Store->remove(Header.Key);
  // Errors in the code will come again, so they are remembered. A full disk or
  // a lost parent is not.
  if (!StringRef(Result.FirstError).starts_with("/"))
    return "";
  return serialize({.Inputs = L.Inputs, .IsShared = IsShared});
}

void Preambles::build(const Request &R, size_t Begin, size_t End,
                      const Layer &Parent) {
  StringRef Key = R.Keys[End];
  auto Work = [this, &R, Key, Begin, End, Parent] {
    std::string File = (StepsFilePrefix + Key).str();
    std::string Text = join(ArrayRef(R.Steps).slice(Begin, End - Begin), "");
    const Invocation *Own = &R.commandForFirst(End);
    return extendLayer(
        {Own->Arguments, File, Text, &Store, Parent.Chain, 0, Own->Bodies},
        Parent, R.sharesFirst(End));
  };
  auto Done = [this, Key](const JobOutcome &Outcome) {
    OnBuilt(Outcome);
    std::optional<Layer> Built = deserialize(Outcome.Text);
    if (Built) {
      Store.write(Key, Outcome.Text);
      if (const std::optional<Layer> &Old = Nodes[Key].Stored;
          Old && Old->isUsable())
        Store.remove(Old->Chain.back().Key);
    } else {
      Built.emplace();
      if (Outcome.End == JobOutcome::TimedOut)
        Built->Timeout = Outcome;
    }
    publish(Key, std::move(*Built));
  };
  Pool.submit({Work, Done, R.Timeout, R.Rank});
}

void Preambles::publish(StringRef Key, Layer L) {
  Node &N = Nodes[Key];
  N.Ready = std::move(L);
  for (Continuation &Then : std::exchange(N.Waiting, {}))
    Then(*N.Ready);
}

} // namespace cuplumb
