; Intrinsics and inline PTX are looked up in the table of PTX instructions.
; RUN: %{opt} -passes=cuplumb %s -o %t.ll 2> %t.log
; RUN: FileCheck %s < %t.ll
; RUN: FileCheck %s --check-prefix=LOG --implicit-check-not=warning < %t.log
; RUN: llc -mcpu=sm_90 -mattr=+ptx86 %t.ll -o %t.ptx
; RUN: %{ptxas} %t.ptx
; RUN: %{opt} -passes='cuplumb<recover>' %s | llc -mcpu=sm_90 -mattr=+ptx86 -o %t.ptx
; RUN: %{ptxas} %t.ptx
; RUN: FileCheck %s --check-prefix=SPLIT < %t.ptx

target triple = "nvptx64-nvidia-cuda"

; CHECK: 'copy': error: misaligned write to {{.*}} requires 8-byte
; CHECK: 'copy': error: misaligned read from {{.*}} requires 8-byte
; SPLIT-LABEL: .entry copy(
; SPLIT: cp.async.ca.shared.global [{{.*}}], [{{.*}}], 8, %r
; SPLIT: ld.global.u8
; SPLIT: st.shared.u8
define ptx_kernel void @copy(ptr addrspace(3) %to, ptr addrspace(1) %from, i32 %size) {
  call void @llvm.nvvm.cp.async.ca.shared.global.8.s(ptr addrspace(3) %to, ptr addrspace(1) %from, i32 %size)
  ret void
}

; CHECK: 'bulk': error: misaligned write to {{.*}} requires 16-byte
; CHECK: 'bulk': error: misaligned read from {{.*}} requires 16-byte
; CHECK: 'bulk': error: misaligned atomic write to {{.*}} requires 8-byte
; CHECK: 'bulk': {{.*}} size %llu must be a multiple of 16
define ptx_kernel void @bulk(ptr addrspace(7) %to, ptr addrspace(3) %barrier, ptr addrspace(1) %from, i32 %size) {
  call void @llvm.nvvm.cp.async.bulk.global.to.shared.cluster(ptr addrspace(7) %to, ptr addrspace(3) %barrier, ptr addrspace(1) %from, i32 %size, i16 0, i64 0, i1 false, i1 false)
  ret void
}

; CHECK: 'tensor': error: misaligned read from {{.*}} requires 64-byte
; CHECK: 'tensor': error: misaligned read from {{.*}} requires 128-byte
define ptx_kernel void @tensor(ptr addrspace(3) %tile, ptr %map) {
  call void @llvm.nvvm.cp.async.bulk.tensor.s2g.tile.1d(ptr addrspace(3) %tile, ptr %map, i32 0, i64 0, i1 false)
  ret void
}

; CHECK: 'matrices': error: misaligned read from {{.*}} requires 16-byte
; CHECK: 'matrices': error: misaligned read from {{.*}} requires 8-byte
; CHECK: 'matrices': {{.*}} stride %llu must be a multiple of 8
define ptx_kernel void @matrices(ptr addrspace(3) %row, ptr %tile, i32 %stride) {
  %a = call i32 @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16.p3(ptr addrspace(3) %row)
  %b = call {i32, i32} @llvm.nvvm.wmma.m16n16k16.load.a.row.stride.s8.p0(ptr %tile, i32 %stride)
  ret void
}

; CHECK: 'updates': error: misaligned write to {{.*}} requires 8-byte
; CHECK: 'updates': error: misaligned atomic write to {{.*}} requires 4-byte
define ptx_kernel void @updates(ptr addrspace(3) %barrier, ptr %counter) {
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) %barrier, i32 1)
  %old = call i32 @llvm.nvvm.atomic.add.gen.i.cta.i32.p0(ptr %counter, i32 1)
  ret void
}

; The assembly works out its own address, and has a size as a literal operand.
; CHECK: 'computed': error: misaligned write to {{.*}} requires 4-byte
define ptx_kernel void @computed(ptr %to, ptr %from) {
  call void asm sideeffect "{ .reg .u64 t; cvta.to.shared.u64 t, $0; cp.async.ca.shared.global [t], [$1], $2; }", "l,l,n"(ptr %to, ptr %from, i32 4)
  ret void
}

; LOG: cuplumb: warning: function 'chased': 'st' in inline PTX is not checked
define ptx_kernel void @chased(ptr %table) {
  call void asm sideeffect "{ .reg .u64 t; ld.u64 t, [$0]; st.u32 [t], 0; }", "l"(ptr %table)
  ret void
}
