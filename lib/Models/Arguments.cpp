// docs/libraries.md gives the source of each rule.

#include "cuplumb/Models/Arguments.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuplumb::model {
namespace {

struct ArrayRow {
  /// How the header's name begins.
  StringRef Header;
  /// These three are lists, separated by spaces. No function stands for all.
  StringRef Functions, Parameters, TypeParameters;
  DeviceArray Rule;
};

} // namespace

static constexpr DeviceArray Operand{.IsRead = true}, Indices{.IsIndex = true};

/// The first row that matches is used.
static constexpr ArrayRow Table[] = {
    {"cublas_api.h", "", "A", "Atype", Operand},
    {"cublas_api.h", "", "B", "Btype", Operand},
    {"cublas_api.h", "", "C", "Ctype", Operand},
    {"cublas_api.h", "", "x", "xType", Operand},
    {"cublas_api.h", "", "y", "yType", Operand},
    {"cublas_api.h", "", "AP Ainv Aarray Barray Carray xarray yarray TauArray",
     "", Operand},
    {"cublas_api.h", "", "workspace", "", {.Alignment = 256}},
    {"cublasLt.h", "cublasLtMatmul", "workspace", "", {.Alignment = 256}},
    {"cublasLt.h", "cublasLtMatmul cublasLtMatrixTransform", "A B C D"},

    {"cufft.h",
     "cufftExecR2C cufftExecC2R",
     "idata odata",
     "",
     {.Alignment = 8}},
    {"cufft.h",
     "cufftExecD2Z cufftExecZ2D",
     "idata odata",
     "",
     {.Alignment = 16}},
    {"cufft.h", "", "idata odata workArea"},

    {"cusparse.h", "", "csrRowOffsets", "csrRowOffsetsType", Indices},
    {"cusparse.h", "", "cscColOffsets", "cscColOffsetsType", Indices},
    {"cusparse.h", "", "cscRowInd", "cscRowIndType", Indices},
    {"cusparse.h", "", "csrColInd cooRowInd cooColInd indices",
     "csrColIndType cooIdxType idxType", Indices},
    {"cusparse.h", "", "values csrValues cscValues cooValues", "valueType"},
    {"cusparse.h", "", "externalBuffer"},

    {"cudnn", "", "workSpace workspace reserveSpace"},

    // CUB's algorithms over a whole device.
    {"device_", "",
     "d_temp_storage d_in d_out d_flags d_keys_in d_keys_out d_values_in "
     "d_values_out d_unique_out d_counts_out d_aggregates_out d_num_runs_out "
     "d_num_selected_out d_samples d_histogram d_begin_offsets d_end_offsets"},
};

bool declaresDeviceArrays(StringRef Header) {
  return any_of(
      Table, [&](const ArrayRow &R) { return Header.starts_with(R.Header); });
}

std::optional<DeviceArray> findDeviceArray(StringRef Header, StringRef Function,
                                           ArrayRef<StringRef> Parameters,
                                           size_t Position) {
  auto Lists = [](StringRef List, StringRef Name) {
    return !Name.empty() && is_contained(split(List, ' '), Name);
  };
  auto PositionOf = [&](StringRef List) {
    const StringRef *Found =
        find_if(Parameters, [&](StringRef Name) { return Lists(List, Name); });
    return Found == Parameters.end() ? None : Arg(Found - Parameters.begin());
  };
  for (const ArrayRow &R : Table) {
    if (!Header.starts_with(R.Header) ||
        !Lists(R.Parameters, Parameters[Position]) ||
        !(R.Functions.empty() || Lists(R.Functions, Function)))
      continue;
    DeviceArray Rule = R.Rule;
    Rule.ElementType = PositionOf(R.TypeParameters);
    if (Lists("A B", R.Parameters))
      Rule.ComputeType = PositionOf("computeType");
    Rule.Scratch = PositionOf("d_temp_storage");
    return Rule;
  }
  return std::nullopt;
}

static unsigned entryOf(ArrayRef<uint8_t> Entries, int64_t Index) {
  return uint64_t(Index) < Entries.size() ? Entries[Index] : 0;
}

unsigned DeviceArray::alignmentFor(std::optional<int64_t> Element,
                                   std::optional<int64_t> Compute) const {
  // By the values in library_types.h, cusparse.h and cublas_api.h.
  static constexpr uint8_t DataBytes[] = {4, 8, 2, 1, 8, 16, 4, 2, 1, 2,
                                          4, 8, 4, 8, 2, 4,  1, 1, 1, 1,
                                          2, 4, 2, 4, 8, 16, 8, 16};
  static constexpr uint8_t IndexBytes[] = {0, 2, 4, 8};
  constexpr int64_t Integers = 72, PedanticIntegers = 73;
  return std::max({Alignment,
                   Compute == Integers || Compute == PedanticIntegers ? 4U : 1U,
                   entryOf(IsIndex ? ArrayRef(IndexBytes) : ArrayRef(DataBytes),
                           Element.value_or(-1))});
}

unsigned tensorMapElementBytes(int64_t DataType) {
  static constexpr uint8_t Bytes[] = {1, 2, 4, 4, 8, 8, 2, 4, 8, 2, 4, 4, 4};
  return entryOf(Bytes, DataType);
}

} // namespace cuplumb::model
