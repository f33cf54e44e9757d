// Precompiled headers for the prefixes of files. They form a tree: each layer
// adds some steps to its parent, and files share the layers they have in
// common.

#ifndef CUPLUMB_DRIVER_PARSING_PREAMBLES_H
#define CUPLUMB_DRIVER_PARSING_PREAMBLES_H

#include "cuplumb/Driver/Cache/Dependencies.h"
#include "cuplumb/Driver/Jobs/JobPool.h"
#include "cuplumb/Driver/Parsing/Parse.h"

namespace cuplumb {

/// The front end's arguments for one side of some files.
struct Invocation {
  std::vector<std::string> Arguments;
  EagerBodies Bodies = EagerBodies::All;
  /// Of those and of this program.
  std::string Digest;
};

struct Layer {
  /// From the root's to this layer's. Empty if the steps could not be
  /// precompiled.
  std::vector<PrecompiledHeader> Chain;
  /// What all of them were made from, as keys for DependencyChecker.
  std::vector<std::string> Inputs;
  /// It, or the layer below it that failed, was made with Recipe::Shared.
  bool IsShared = false;
  /// Set if making it reached the time limit.
  std::optional<JobOutcome> Timeout;

  bool isUsable() const { return !Chain.empty(); }
};

struct Recipe {
  const Invocation *Command = nullptr;
  std::vector<std::string> Steps;
  /// If set, it serves for the root and the first SharedSteps steps.
  const Invocation *Shared = nullptr;
  size_t SharedSteps = 0;

  bool sharesFirst(size_t Count) const {
    return Shared && Count <= SharedSteps;
  }
  const Invocation &commandForFirst(size_t Count) const {
    return sharesFirst(Count) ? *Shared : *Command;
  }
};

class Preambles {
public:
  using Continuation = llvm::unique_function<void(const Layer &)>;

  Preambles(const Cache &Store, DependencyChecker &Checker, JobPool &Pool)
      : Store(Store), Checker(Checker), Pool(Pool) {}

  /// Asks for a layer with all of the steps. The commands must stay alive.
  void request(Recipe Wanted, unsigned Timeout, size_t Rank, Continuation Then);

  /// Answers the new requests, through the pool if need be.
  void start();

  /// Called after each job that makes a layer.
  llvm::unique_function<void(const JobOutcome &)> OnBuilt;

private:
  struct Request : Recipe {
    unsigned Timeout;
    size_t Rank;
    Continuation Then;
    /// Keys[N] names the first N steps.
    std::vector<std::string> Keys;
  };
  struct Node {
    /// How many requests start with its steps.
    unsigned Requests = 0;
    bool WasLookedUp = false;
    bool IsPlanned = false;
    /// What the cache holds for it, current or not.
    std::optional<Layer> Stored;
    std::optional<Layer> Ready;
    std::vector<Continuation> Waiting;
  };

  /// The node, made ready if the cache has it and it is current.
  Node &lookUp(llvm::StringRef Key);
  bool isIntact(const Layer &L);
  void plan(Request &R);
  void whenReady(llvm::StringRef Key, Continuation Then);
  /// Makes the layer of the first End steps, on a parent with the first Begin.
  void build(const Request &R, size_t Begin, size_t End, const Layer &Parent);
  void publish(llvm::StringRef Key, Layer L);

  const Cache &Store;
  DependencyChecker &Checker;
  JobPool &Pool;
  std::deque<Request> Requests;
  size_t Planned = 0;
  llvm::StringMap<Node> Nodes;
  llvm::StringMap<std::optional<std::string>> FileDigests;
};

} // namespace cuplumb

#endif
