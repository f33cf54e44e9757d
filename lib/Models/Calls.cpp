#include "cuplumb/Models/Calls.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace cuplumb::model {

using enum MemorySpace;
using enum CopyKind;

namespace {
struct NamedRow {
  /// Separated by spaces. See baseName for the forms that a name stands for.
  StringRef Names;
  Call Meaning;
};
} // namespace

// The runtime promises 256 bytes for device memory. Page-locked memory is
// "suitably aligned for any kind of variable", which includes 32-byte vectors.
static constexpr NamedRow Table[] = {
    {"cudaMalloc cudaMallocFromPool cuMemAlloc cuMemAllocFromPool",
     Allocate{
         .Space = Device, .Alignment = 256, .Out = 0, .Size = 1, .Pool = 2}},
    {"cudaDeviceGetDefaultMemPool cudaDeviceGetMemPool "
     "cuDeviceGetDefaultMemPool cuDeviceGetMemPool",
     Allocate{.Space = Device, .Out = 0, .Holds = Allocate::Anything}},
    {"cudaMemPoolCreate cuMemPoolCreate", Simple::CreatePool},
    {"cudaMallocManaged cuMemAllocManaged",
     Allocate{.Space = Managed, .Alignment = 256, .Out = 0, .Size = 1}},
    {"cudaMallocHost cudaHostAlloc cuMemAllocHost cuMemHostAlloc",
     Allocate{.Space = Pinned, .Alignment = 32, .Out = 0, .Size = 1}},
    {"cudaMallocPitch cuMemAllocPitch",
     Allocate{.Space = Device, .Alignment = 256, .Out = 0, .Pitch = 1}},
    {"cudaMalloc3D",
     Allocate{.Space = Device, .Alignment = 256, .Out = 0, .Pitch = 0}},
    {"cudaMallocArray cudaMalloc3DArray cudaMallocMipmappedArray",
     Allocate{.Space = Array, .Out = 0}},
    {"cudaIpcOpenMemHandle cudaMemPoolImportPointer cudaLibraryGetGlobal "
     "cudaExternalMemoryGetMappedBuffer cudaGraphicsResourceGetMappedPointer "
     "cuIpcOpenMemHandle cuMemPoolImportPointer cuLibraryGetGlobal "
     "cuExternalMemoryGetMappedBuffer cuGraphicsResourceGetMappedPointer "
     "cuModuleGetGlobal",
     Allocate{.Space = Device,
              .Alignment = 0,
              .Out = 0,
              .Holds = Allocate::Anything}},
    {"cudaLibraryGetManaged cuLibraryGetManaged",
     Allocate{.Space = Managed,
              .Alignment = 0,
              .Out = 0,
              .Holds = Allocate::Anything}},
    {"malloc __builtin_malloc __builtin_operator_new",
     Allocate{.Space = Pageable, .Alignment = 16, .Size = 0}},
    {"calloc", Allocate{.Space = Pageable,
                        .Alignment = 16,
                        .Size = 0,
                        .Count = 1,
                        .Holds = Allocate::Zeros}},
    {"aligned_alloc memalign",
     Allocate{
         .Space = Pageable, .Alignment = 16, .Size = 1, .AlignmentArg = 0}},
    {"_mm_malloc _aligned_malloc",
     Allocate{
         .Space = Pageable, .Alignment = 16, .Size = 0, .AlignmentArg = 1}},
    {"posix_memalign", Allocate{.Space = Pageable,
                                .Alignment = 16,
                                .Out = 0,
                                .Size = 2,
                                .AlignmentArg = 1}},
    {"valloc", Allocate{.Space = Pageable, .Alignment = 4096, .Size = 0}},
    {"magma_malloc",
     Allocate{.Space = Device, .Alignment = 256, .Out = 0, .Size = 1}},
    {"magma_malloc_pinned",
     Allocate{.Space = Pinned, .Alignment = 32, .Out = 0, .Size = 1}},
    {"magma_malloc_cpu",
     Allocate{.Space = Pageable, .Alignment = 16, .Out = 0, .Size = 1}},
    {"alloca __builtin_alloca",
     Allocate{.Space = Stack, .Alignment = 16, .Size = 0}},

    {"cudaFree cuMemFree magma_free_internal", Release{Device}},
    {"cudaFreeHost cuMemFreeHost magma_free_pinned_internal", Release{Pinned}},
    {"free _mm_free _aligned_free magma_free_cpu __builtin_operator_delete",
     Release{Pageable}},

    {"cudaHostRegister cuMemHostRegister", Register{}},
    {"cudaHostGetDevicePointer cuMemHostGetDevicePointer",
     Translate{.FromSymbol = false}},
    {"cudaGetSymbolAddress", Translate{.FromSymbol = true}},

    {"cudaMemcpy", Copy{.KindArg = 3}},
    {"cudaMemcpy2D",
     Copy{.From = 2, .Size = 4, .KindArg = 6, .Rows = true, .Pitched = true}},
    {"cudaMemcpyPeer cuMemcpyPeer",
     Copy{.From = 2, .Size = 4, .Kind = DeviceToDevice}},
    {"cudaMemcpyToSymbol", Copy{.KindArg = 4, .Symbol = 0, .SymbolOffset = 3}},
    {"cudaMemcpyFromSymbol",
     Copy{.KindArg = 4, .Symbol = 1, .SymbolOffset = 3}},
    {"cudaMemcpyToArray", Copy{.To = None, .From = 3, .Size = 4, .KindArg = 5}},
    {"cudaMemcpyFromArray", Copy{.From = None, .Size = 4, .KindArg = 5}},
    {"cudaMemcpy2DToArray", Copy{.To = None,
                                 .From = 3,
                                 .Size = 5,
                                 .KindArg = 7,
                                 .Rows = true,
                                 .Pitched = true}},
    {"cudaMemcpy2DFromArray",
     Copy{
         .From = None, .Size = 5, .KindArg = 7, .Rows = true, .Pitched = true}},
    {"cudaMemcpyArrayToArray",
     Copy{.To = None, .From = None, .Size = 6, .KindArg = 7}},
    {"cudaMemcpy2DArrayToArray",
     Copy{.To = None, .From = None, .Size = 6, .KindArg = 8, .Rows = true}},
    {"cudaMemcpyBatch cuMemcpyBatch", BatchCopy{.IsDescribed = false}},
    {"cudaMemcpy3DBatch cuMemcpy3DBatch", BatchCopy{.IsDescribed = true}},
    {"cudaMemcpy3D cudaMemcpy3DPeer cuMemcpy2D cuMemcpy2DUnaligned cuMemcpy3D "
     "cuMemcpy3DPeer",
     DescribedCopy{}},
    {"cudaGraphAddMemcpyNode cuGraphAddMemcpyNode",
     DescribedCopy{.Description = 4, .InGraph = true}},
    {"cudaGraphAddMemcpyNode1D",
     Copy{.To = 4, .From = 5, .Size = 6, .KindArg = 7, .InGraph = true}},
    {"cudaGraphAddMemcpyNodeToSymbol", Copy{.To = 4,
                                            .From = 5,
                                            .Size = 6,
                                            .KindArg = 8,
                                            .Symbol = 4,
                                            .SymbolOffset = 7,
                                            .InGraph = true}},
    {"cudaGraphAddMemcpyNodeFromSymbol", Copy{.To = 4,
                                              .From = 5,
                                              .Size = 6,
                                              .KindArg = 8,
                                              .Symbol = 5,
                                              .SymbolOffset = 7,
                                              .InGraph = true}},
    {"cudaGraphMemcpyNodeSetParams cuGraphMemcpyNodeSetParams",
     DescribedCopy{.Description = 1, .InGraph = true}},
    {"cudaGraphMemcpyNodeSetParams1D",
     Copy{.To = 1, .From = 2, .Size = 3, .KindArg = 4, .InGraph = true}},
    {"cudaGraphMemcpyNodeSetParamsToSymbol", Copy{.To = 1,
                                                  .From = 2,
                                                  .Size = 3,
                                                  .KindArg = 5,
                                                  .Symbol = 1,
                                                  .SymbolOffset = 4,
                                                  .InGraph = true}},
    {"cudaGraphMemcpyNodeSetParamsFromSymbol", Copy{.To = 1,
                                                    .From = 2,
                                                    .Size = 3,
                                                    .KindArg = 5,
                                                    .Symbol = 2,
                                                    .SymbolOffset = 4,
                                                    .InGraph = true}},
    {"cudaGraphExecMemcpyNodeSetParams cuGraphExecMemcpyNodeSetParams",
     DescribedCopy{.Description = 2, .InGraph = true}},
    {"cudaGraphExecMemcpyNodeSetParams1D",
     Copy{.To = 2, .From = 3, .Size = 4, .KindArg = 5, .InGraph = true}},
    {"cudaGraphExecMemcpyNodeSetParamsToSymbol", Copy{.To = 2,
                                                      .From = 3,
                                                      .Size = 4,
                                                      .KindArg = 6,
                                                      .Symbol = 2,
                                                      .SymbolOffset = 5,
                                                      .InGraph = true}},
    {"cudaGraphExecMemcpyNodeSetParamsFromSymbol", Copy{.To = 2,
                                                        .From = 3,
                                                        .Size = 4,
                                                        .KindArg = 6,
                                                        .Symbol = 3,
                                                        .SymbolOffset = 5,
                                                        .InGraph = true}},
    {"cuMemcpy", Copy{}},
    {"cuMemcpyHtoD", Copy{.Kind = HostToDevice}},
    {"cuMemcpyDtoH", Copy{.Kind = DeviceToHost}},
    {"cuMemcpyDtoD", Copy{.Kind = DeviceToDevice}},
    {"cuMemcpyHtoA",
     Copy{.To = None, .From = 2, .Size = 3, .Kind = HostToDevice}},
    {"cuMemcpyAtoH", Copy{.From = None, .Size = 3, .Kind = DeviceToHost}},
    {"cuMemcpyDtoA",
     Copy{.To = None, .From = 2, .Size = 3, .Kind = DeviceToDevice}},
    {"cuMemcpyAtoD", Copy{.From = None, .Size = 3, .Kind = DeviceToDevice}},
    {"cublasSetVector",
     Copy{.To = 4, .From = 2, .Size = 1, .Count = 0, .Kind = HostToDevice}},
    {"cublasGetVector",
     Copy{.To = 4, .From = 2, .Size = 1, .Count = 0, .Kind = DeviceToHost}},
    {"cublasSetMatrix",
     Copy{.To = 5, .From = 3, .Count = 0, .Kind = HostToDevice, .Rows = true}},
    {"cublasGetMatrix",
     Copy{.To = 5, .From = 3, .Count = 0, .Kind = DeviceToHost, .Rows = true}},
    {"memcpy memmove __builtin_memcpy __builtin_memmove", Copy{.Direct = true}},

    {"cudaMemset cuMemsetD8", Fill{.Size = 2}},
    {"cuMemsetD16", Fill{.Size = 2, .Width = 2}},
    {"cuMemsetD32", Fill{.Size = 2, .Width = 4}},
    {"cudaMemset3D", Fill{}},
    {"cudaMemset2D cuMemsetD2D8", Fill{.Value = 2}},
    {"cuMemsetD2D16", Fill{.Value = 2, .Width = 2, .Pitch = 1}},
    {"cuMemsetD2D32", Fill{.Value = 2, .Width = 4, .Pitch = 1}},
    {"memset __builtin_memset", Fill{.Size = 2, .Direct = true}},
    {"std::fill std::fill_n", Fill{.Value = 2, .Direct = true}},
    {"thrust::fill thrust::fill_n", Fill{.Value = 2, .OnDevice = false}},

    {"cudaStreamBeginCapture cudaStreamBeginCaptureToGraph "
     "cuStreamBeginCapture cuStreamBeginCaptureToGraph",
     Simple::BeginCapture},
    {"cudaStreamEndCapture cuStreamEndCapture", Simple::EndCapture},
    {"cuTensorMapEncodeTiled", EncodeTensorMap{.Box = 6, .Interleave = 8}},
    {"cuTensorMapEncodeIm2col cuTensorMapEncodeIm2colWide",
     EncodeTensorMap{.Interleave = 11}},

    {"cudaLaunchKernelEx", Launch{.Configured = true}},
    {"cudaLaunchKernel cudaLaunchCooperativeKernel",
     Launch{.Configured = false}},
    {"__nvvm_read_ptx_sreg_tid_x", Builtin{Builtin::ThreadIndex, 0}},
    {"__nvvm_read_ptx_sreg_tid_y", Builtin{Builtin::ThreadIndex, 1}},
    {"__nvvm_read_ptx_sreg_tid_z", Builtin{Builtin::ThreadIndex, 2}},
    {"__nvvm_read_ptx_sreg_ctaid_x", Builtin{Builtin::BlockIndex, 0}},
    {"__nvvm_read_ptx_sreg_ctaid_y", Builtin{Builtin::BlockIndex, 1}},
    {"__nvvm_read_ptx_sreg_ctaid_z", Builtin{Builtin::BlockIndex, 2}},
    {"__nvvm_read_ptx_sreg_ntid_x", Builtin{Builtin::BlockSize, 0}},
    {"__nvvm_read_ptx_sreg_ntid_y", Builtin{Builtin::BlockSize, 1}},
    {"__nvvm_read_ptx_sreg_ntid_z", Builtin{Builtin::BlockSize, 2}},
    {"__nvvm_read_ptx_sreg_nctaid_x", Builtin{Builtin::GridSize, 0}},
    {"__nvvm_read_ptx_sreg_nctaid_y", Builtin{Builtin::GridSize, 1}},
    {"__nvvm_read_ptx_sreg_nctaid_z", Builtin{Builtin::GridSize, 2}},
    {"__nvvm_read_ptx_sreg_warpsize", Simple::WarpSize},
    {"__nvvm_read_ptx_sreg_laneid", Simple::LaneIndex},

    {"__ldg __ldca __ldcg __ldcs __ldcv __ldlu", Access{}},
    {"__stcg __stcs __stwb __stwt atomicSub atomicExch atomicMin atomicMax "
     "atomicInc atomicDec atomicAnd atomicOr atomicXor",
     Access{.Writes = true}},
    {"atomicAdd __sync_fetch_and_add __sync_fetch_and_add_4 "
     "__sync_fetch_and_add_8 std::__atomic_base::fetch_add "
     "std::__atomic_bitwise::fetch_add",
     Atomic{Atomic::FetchAdd}},
    {"atomicCAS __sync_val_compare_and_swap_4 __sync_val_compare_and_swap_8",
     Atomic{Atomic::CompareAndSwap}},
    {"std::__atomic_base::load std::__atomic_pointer::load "
     "std::__atomic_bitwise::load",
     Atomic{Atomic::Load}},
    {"std::__atomic_base::compare_exchange_weak "
     "std::__atomic_base::compare_exchange_strong "
     "std::atomic::compare_exchange_weak std::atomic::compare_exchange_strong "
     "std::__atomic_pointer::compare_exchange_weak "
     "std::__atomic_pointer::compare_exchange_strong "
     "std::__atomic_bitwise::compare_exchange_weak "
     "std::__atomic_bitwise::compare_exchange_strong",
     Atomic{Atomic::CompareExchange}},
    {"nvcuda::wmma::load_matrix_sync",
     Access{.Address = 1, .Alignment = 32, .Stride = 2}},
    {"nvcuda::wmma::store_matrix_sync",
     Access{.Writes = true, .Alignment = 32, .Stride = 2}},
    {"__pipeline_memcpy_async", AsyncCopy{.Width = 2}},
    {"cuda::memcpy_async cooperative_groups::__v1::memcpy_async "
     "cuda::device::memcpy_async_tx",
     AsyncCopy{}},

    {"__builtin_assume_aligned std::assume_aligned", AssumeAligned{}},
    {"__builtin_assume __assume", Simple::Assume},
    {"__assert_fail __assertfail __trap __builtin_trap __builtin_unreachable",
     Simple::Stop},
    {"__builtin_expect __builtin_launder __builtin_addressof std::launder "
     "std::move std::forward std::addressof std::__addressof std::as_const "
     "__cvta_generic_to_shared __cvta_generic_to_global "
     "__cvta_shared_to_generic __cvta_global_to_generic "
     "__nvvm_get_smem_pointer",
     Simple::Identity},
    {"thrust::raw_pointer_cast", Simple::Unwrap},
    {"min umin llmin ullmin", Simple::Minimum},
    {"max umax llmax ullmax", Simple::Maximum},
    {"std::gcd std::__gcd", Simple::CommonDivisor},
    {"__builtin_align_up cuda::align_up", Simple::AlignUp},
    {"__builtin_align_down cuda::align_down", Simple::AlignDown},
    {"__builtin_is_aligned cuda::is_aligned", Simple::IsAligned},
    {"std::align", Simple::AlignInPlace},
    {"std::accumulate std::reduce std::inner_product std::equal std::mismatch "
     "std::all_of std::any_of std::none_of std::count std::count_if std::find "
     "std::find_if std::min_element std::max_element std::minmax_element "
     "std::is_sorted fwrite memcmp strlen strcmp",
     Dereference{.Read = 0}},
    {"std::copy std::copy_n", Dereference{.Read = 0, .Written = 2}},
    {"strcpy strncpy", Dereference{.Read = 1, .Written = 0}},
    {"fread std::sort std::iota std::generate", Dereference{.Written = 0}},
    {"thrust::reduce thrust::equal thrust::count", Simple::Read},
    {"std::basic_string::c_str std::basic_string::data", Simple::Characters},
    {"cudaPointerGetAttributes", Simple::QuerySpace},
    {"cuPointerGetAttribute cuMemHostGetFlags cudaHostGetFlags",
     Simple::QueryPointer},
    {"std::thread::thread std::jthread::jthread std::async std::call_once "
     "boost::thread::thread",
     Invoke{}},
    {"std::bind std::bind_front boost::bind", Invoke{.IsDeferred = true}},
    {"__syncthreads __syncthreads_count __syncthreads_and __syncthreads_or "
     "__syncwarp __barrier_sync __nvvm_barrier_sync __nvvm_bar_sync "
     "__nvvm_bar_warp_sync cooperative_groups::__v1::sync "
     "cooperative_groups::__v1::thread_block::sync "
     "cooperative_groups::__v1::grid_group::sync "
     "cooperative_groups::__v1::cluster_group::sync "
     "cuda::barrier::arrive_and_wait cuda::barrier::wait",
     Simple::Synchronize},
    {"printf cudaMemPrefetch cudaMemAdvise "
     "cudaHostUnregister cuMemHostUnregister cudaStreamAttachMem "
     "cudaGetErrorString cudaGetErrorName",
     Simple::Ignore},
};

/// CUDA's own functions begin so.
static bool isOfToolkit(StringRef Name) {
  return Name.consume_front("cublas") || Name.consume_front("cuda") ||
                 Name.consume_front("cu")
             ? !Name.empty() && isUpper(Name.front())
             : false;
}

StringRef asWritten(StringRef Name) {
  for (StringRef Suffix : {"_ptds", "_ptsz", "_v2"})
    if (isOfToolkit(Name))
      Name.consume_back(Suffix);
  return Name;
}

/// The toolkit has asynchronous and 64-bit forms of its functions, and scoped
/// forms of its atomics.
static StringRef baseName(StringRef Name) {
  if (Name.starts_with("cuda::std::"))
    Name.consume_front("cuda::");
  Name = asWritten(Name);
  for (StringRef Suffix : {"_64", "Async"})
    if (isOfToolkit(Name))
      Name.consume_back(Suffix);
  for (StringRef Suffix : {"_block", "_system"})
    if (Name.starts_with("atomic"))
      Name.consume_back(Suffix);
  return Name;
}

std::optional<Call> findCall(StringRef Name) {
  static const StringMap<Call> ByName = [] {
    StringMap<Call> Map;
    for (const NamedRow &R : Table)
      for (StringRef Each : split(R.Names, ' '))
        Map.try_emplace(Each, R.Meaning);
    return Map;
  }();
  auto Found = ByName.find(baseName(Name));
  return Found == ByName.end() ? std::nullopt : std::optional(Found->second);
}

bool vectorizes(StringRef Name) {
  return Name.starts_with("cub::") &&
         is_contained({"InternalLoadDirectBlockedVectorized",
                       "StoreDirectBlockedVectorized"},
                      Name.rsplit("::").second);
}

static Arg toArg(std::optional<unsigned> Position) {
  return Position ? Arg(*Position) : None;
}

std::optional<Call> findUserCall(StringRef Name, const UserModels &User) {
  for (const UserAllocator &A : User.Allocators)
    if (A.Function == Name)
      return Allocate{.Space = A.Space,
                      .Alignment = A.Alignment.value_or(0),
                      .Out = toArg(A.Result),
                      .Size = toArg(A.Size),
                      .Holds = Allocate::Anything};
  for (const UserCopy &C : User.Copies)
    if (C.Function == Name)
      return Copy{Arg(C.Destination),    Arg(C.Source), toArg(C.Size), None,
                  toArg(C.KindArgument), C.Kind};
  return std::nullopt;
}

} // namespace cuplumb::model
