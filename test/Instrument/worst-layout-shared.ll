; RUN: %{opt} -passes='cuplumb<worst-layout>' %s 2> %t.log | FileCheck %s
; RUN: FileCheck %s --check-prefix=LOG < %t.log

target triple = "nvptx64-nvidia-cuda"

; CHECK: @wide = {{.*}} <{ [4 x i8], [8 x float] }> undef, align 16
@wide = internal addrspace(3) global [8 x float] undef, align 4
; CHECK: @narrow = {{.*}} [8 x float] undef, align 4
@narrow = internal addrspace(3) global [8 x float] undef, align 4
; CHECK: @full = {{.*}} [12288 x float] undef, align 4
; LOG: 'full' keeps its place
@full = internal addrspace(3) global [12288 x float] undef, align 4
; LOG: 'beside' keeps its place
@beside = internal addrspace(3) global [8 x float] undef, align 4
@dynamic = external addrspace(3) global [0 x float], align 4

define ptx_kernel void @roomy() {
  store <4 x float> zeroinitializer, ptr addrspace(3) @wide, align 16
  store float 0.0, ptr addrspace(3) @narrow, align 4
  ret void
}

define ptx_kernel void @crowded() {
  store <4 x float> zeroinitializer, ptr addrspace(3) @full, align 16
  ret void
}

define ptx_kernel void @unknown() {
  store <4 x float> zeroinitializer, ptr addrspace(3) @beside, align 16
  store float 0.0, ptr addrspace(3) @dynamic, align 4
  ret void
}
