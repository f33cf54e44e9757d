#include "cuplumb/Project/Preambles.h"
#include "cuplumb/Project/Parse.h"
#include "cuplumb/Project/Prefix.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include <random>

using namespace llvm;

namespace cuplumb {

static bool fromJSON(const json::Value &Value, Layer &L, json::Path Path) {
  json::ObjectMapper Object(Value, Path);
  return Object && Object.map("files", L.Files) &&
         Object.map("digests", L.Digests) && Object.map("inputs", L.Inputs);
}

static std::string serialize(const Layer &L) {
  return formatv("{0}", json::Value(json::Object{{"files", L.Files},
                                                 {"digests", L.Digests},
                                                 {"inputs", L.Inputs}}));
}

static std::optional<Layer> deserialize(StringRef Text) {
  return expectedToOptional(json::parse<Layer>(Text));
}

void Preambles::request(const Invocation &Command, ArrayRef<std::string> Steps,
                        unsigned Timeout, Continuation Then) {
  std::vector<std::string> Keys = {"layer-" + Command.Digest};
  for (const std::string &Step : Steps)
    Keys.push_back("layer-" + digest({Keys.back(), Step}));
  for (const std::string &Key : Keys)
    ++Nodes[Key].Requests;
  Requests.push_back(
      {&Command, Steps, Timeout, std::move(Then), std::move(Keys)});
}

bool Preambles::isIntact(const Layer &L) {
  for (const auto &[File, Digest] : zip(L.Files, L.Digests)) {
    auto [Known, IsNew] = FileDigests.try_emplace(File);
    if (IsNew)
      Known->second = Store.digestOfFile(File);
    if (Known->second != Digest)
      return false;
  }
  return true;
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
  // is likely to edit, where requests part ways, and where one ended in an
  // earlier run, which may have seen more files than this one.
  size_t FirstLocal = find_if(R.Steps, includesLocalHeader) - R.Steps.begin();
  auto EndsLayer = [&](size_t Count) {
    Node &N = lookUp(R.Keys[Count]);
    return Count == 0 || Count == FirstLocal || N.Stored ||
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

/// Runs in a job. The file's name is never used twice, so a layer's parent
/// cannot change under it, whatever other runs do.
static std::string makeLayer(const Cache &Store, ParseInput Input, Layer L) {
  std::random_device Random;
  std::string File = "pch-" + utohexstr(uint64_t{Random()} << 32 | Random());
  if (L.isUsable())
    Input.Precompiled = Store.pathOf(L.Files.back());
  ParseResult Result = precompile(Input, Store.pathOf(File));
  append_range(L.Inputs, Result.Inputs);
  std::optional<std::string> Digest = Store.digestOfFile(File);
  if (Digest && Result.ErrorCount == 0) {
    L.Files.push_back(File);
    L.Digests.push_back(*Digest);
    return serialize(L);
  }
  Store.remove(File);
  // Errors in the code will come again, so they are remembered. A full disk or
  // a lost parent is not.
  if (!StringRef(Result.FirstError).starts_with("/"))
    return "";
  return serialize({.Inputs = L.Inputs});
}

void Preambles::build(const Request &R, size_t Begin, size_t End,
                      const Layer &Parent) {
  StringRef Key = R.Keys[End];
  auto Work = [this, &R, Key, Begin, End, Parent] {
    std::string File = (StepsFilePrefix + Key).str();
    std::string Text = join(R.Steps.slice(Begin, End - Begin), "");
    return makeLayer(Store, {R.Command->Arguments, File, Text, "", 0, &Store},
                     Parent);
  };
  auto Done = [this, Key](const JobOutcome &Outcome) {
    OnBuilt(Outcome);
    std::optional<Layer> Built = deserialize(Outcome.Text);
    if (Built) {
      Store.write(Key, Outcome.Text);
      if (const std::optional<Layer> &Old = Nodes[Key].Stored;
          Old && Old->isUsable())
        Store.remove(Old->Files.back());
    } else {
      Built.emplace();
      if (Outcome.End == JobOutcome::TimedOut)
        Built->Timeout = Outcome;
    }
    publish(Key, std::move(*Built));
  };
  Pool.submitFirst({Work, Done, R.Timeout});
}

void Preambles::publish(StringRef Key, Layer L) {
  Node &N = Nodes[Key];
  N.Ready = std::move(L);
  for (Continuation &Then : std::exchange(N.Waiting, {}))
    Then(*N.Ready);
}

} // namespace cuplumb
