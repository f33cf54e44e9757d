// Stores a graph of plain structs as bytes, and reads it back.
//
// A struct takes part by listing its members in a method `fields`. What a
// pointer leads to is stored once, so sharing and cycles survive. The bytes are
// only ever read by the build that wrote them.

#ifndef CUPLUMB_IR_ARCHIVE_H
#define CUPLUMB_IR_ARCHIVE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/xxhash.h"
#include <optional>
#include <string>
#include <vector>

namespace cuplumb::ir {

/// The same in every process, unlike llvm::hash_code, and never one of the keys
/// that llvm::DenseMap reserves.
using Hash = uint64_t;

inline Hash combine(Hash Seed, uint64_t Value) {
  Seed = (Seed ^ Value ^ 0x2545F4914F6CDD1DULL) * 0x9E3779B97F4A7C15ULL;
  Seed = (Seed ^ (Seed >> 31)) * 0xBF58476D1CE4E5B9ULL;
  return (Seed ^ (Seed >> 29)) >> 1;
}
inline Hash combine(Hash Seed, llvm::StringRef Text) {
  return combine(Seed, llvm::xxh3_64bits(Text));
}
template <typename... Parts> Hash hashOf(const Parts &...All) {
  Hash Result = 0;
  ((Result = combine(Result, All)), ...);
  return Result;
}

/// Owns structs, arrays and strings that need no destructor.
class Arena {
public:
  template <typename T> T *keep(const T &Value) {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (Memory) T(Value);
  }
  template <typename T> llvm::ArrayRef<T> keepAll(llvm::ArrayRef<T> Values) {
    return Values.empty() ? llvm::ArrayRef<T>() : Values.copy(Memory);
  }
  llvm::StringRef keepText(llvm::StringRef Text) { return Text.copy(Memory); }
  template <typename T> llvm::MutableArrayRef<T> makeArray(size_t Size) {
    T *First = Size ? Memory.Allocate<T>(Size) : nullptr;
    std::uninitialized_value_construct_n(First, Size);
    return {First, Size};
  }

private:
  llvm::BumpPtrAllocator Memory;
};

template <typename T>
concept Scalar = std::is_integral_v<T> || std::is_enum_v<T>;

class Writer {
public:
  /// Without \p WithLayouts, types leave out their members, and so all the
  /// types that those lead to.
  template <typename T>
  static std::string write(const T &Root, bool WithLayouts = true) {
    Writer Out;
    Out.WithLayouts = WithLayouts;
    Out(WithLayouts, Root);
    // A list, since chains of pointers are too long for the stack.
    for (size_t I = 0; I < Out.Pending.size(); ++I)
      Out.Pending[I].second(Out, Out.Pending[I].first);
    return std::move(Out.Bytes);
  }

  template <typename... Ts> void operator()(const Ts &...Values) {
    (put(Values), ...);
  }
  bool WithLayouts = true;

private:
  template <Scalar T> void put(T Value) {
    uint8_t Buffer[10];
    Bytes.append(reinterpret_cast<char *>(Buffer),
                 llvm::encodeSLEB128(int64_t(Value), Buffer));
  }
  void put(const std::string &Text) {
    put(Text.size());
    Bytes += Text;
  }
  void put(llvm::StringRef Text) {
    auto [Entry, IsNew] = Texts.try_emplace(Text, Texts.size());
    put(Entry->second);
    if (IsNew)
      put(Text.str());
  }
  template <typename T> void put(T *Pointer) {
    if (!Pointer)
      return put(0);
    auto [Entry, IsNew] = Numbers.try_emplace(Pointer, Numbers.size() + 1);
    put(Entry->second);
    if (IsNew)
      Pending.emplace_back(Pointer, [](Writer &Out, const void *Target) {
        Out.put(*static_cast<const T *>(Target));
      });
  }
  template <typename T> void put(llvm::ArrayRef<T> Values) {
    put(Values.size());
    for (const T &Value : Values)
      put(Value);
  }
  template <typename T> void put(const std::vector<T> &Values) {
    put(llvm::ArrayRef(Values));
  }
  template <typename T, size_t N> void put(const std::array<T, N> &Values) {
    for (const T &Value : Values)
      put(Value);
  }
  template <typename T> void put(const std::optional<T> &Value) {
    put(Value.has_value());
    if (Value)
      put(*Value);
  }
  template <typename T>
  auto put(const T &Struct) -> decltype(std::declval<T &>().fields(*this)) {
    const_cast<T &>(Struct).fields(*this);
  }

  std::string Bytes;
  llvm::DenseMap<const void *, size_t> Numbers;
  llvm::DenseMap<llvm::StringRef, size_t> Texts;
  std::vector<std::pair<const void *, void (*)(Writer &, const void *)>>
      Pending;
};

/// What it reads points into the bytes and into the arena.
class Reader {
public:
  Reader(llvm::StringRef Bytes, Arena &Storage)
      : Bytes(Bytes), Storage(Storage) {}

  template <typename T> T read() {
    T Root{};
    (*this)(WithLayouts, Root);
    for (size_t I = 0; I < Objects.size(); ++I)
      Objects[I].second(*this, Objects[I].first);
    assert(Bytes.empty() && "the reader and the writer disagree");
    return Root;
  }

  /// Every struct of one type that a pointer led to.
  template <typename T> std::vector<T *> all() const {
    std::vector<T *> Found;
    for (auto [Address, Fill] : Objects)
      if (Fill == &fill<T>)
        Found.push_back(static_cast<T *>(Address));
    return Found;
  }

  template <typename... Ts> void operator()(Ts &...Values) {
    (get(Values), ...);
  }
  bool WithLayouts = true;

private:
  template <typename T> static void fill(Reader &In, void *Target) {
    In.get(*static_cast<T *>(Target));
  }
  int64_t number() {
    unsigned Length = 0;
    int64_t Value = llvm::decodeSLEB128(Bytes.bytes_begin(), &Length);
    Bytes = Bytes.drop_front(Length);
    return Value;
  }
  llvm::StringRef text() {
    size_t Size = number();
    return std::exchange(Bytes, Bytes.drop_front(Size)).take_front(Size);
  }

  template <Scalar T> void get(T &Value) { Value = T(number()); }
  void get(std::string &Text) { Text = text(); }
  void get(llvm::StringRef &Text) {
    size_t Index = number();
    if (Index == Texts.size())
      Texts.push_back(text());
    Text = Texts[Index];
  }
  template <typename T> void get(T *&Pointer) {
    using Plain = std::remove_const_t<T>;
    size_t Index = number();
    if (Index > Objects.size())
      Objects.emplace_back(Storage.keep(Plain{}), &fill<Plain>);
    Pointer = Index ? static_cast<T *>(Objects[Index - 1].first) : nullptr;
  }
  template <typename T> void get(llvm::ArrayRef<T> &Values) {
    llvm::MutableArrayRef<T> Made = Storage.makeArray<T>(number());
    for (T &Value : Made)
      get(Value);
    Values = Made;
  }
  template <typename T> void get(std::vector<T> &Values) {
    Values.resize(number());
    for (T &Value : Values)
      get(Value);
  }
  template <typename T, size_t N> void get(std::array<T, N> &Values) {
    for (T &Value : Values)
      get(Value);
  }
  template <typename T> void get(std::optional<T> &Value) {
    if (number())
      get(Value.emplace(T{}));
  }
  template <typename T> auto get(T &Struct) -> decltype(Struct.fields(*this)) {
    Struct.fields(*this);
  }

  llvm::StringRef Bytes;
  Arena &Storage;
  std::vector<std::pair<void *, void (*)(Reader &, void *)>> Objects;
  std::vector<llvm::StringRef> Texts;
};

} // namespace cuplumb::ir

#endif
