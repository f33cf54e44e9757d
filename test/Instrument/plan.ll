; What is proved, merged, hoisted and tested at entry.
; RUN: %{opt} -passes='cuplumb<stats>,verify' %s 2> %t.stats | FileCheck %s
; RUN: FileCheck %s --check-prefix=STATS < %t.stats
; RUN: %{opt} -passes='cuplumb,cuplumb' %s | llc -mcpu=sm_90 -o %t.ptx
; RUN: %{ptxas} -c %t.ptx
; RUN: %{opt} -passes='cuplumb<recover>,verify' %s | llc -mcpu=sm_90 -o %t.ptx
; RUN: %{ptxas} -c %t.ptx
; RUN: not %{opt} -passes='cuplumb<fast>' %s

; STATS: cuplumb: {{.*}}plan.ll (device): 13 sites seen, 1 proved, 1 merged, 11 checked (1 before a loop, 4 off the fast path)

target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [64 x float] undef, align 16

; CHECK-LABEL: @proved(
; CHECK-NOT: asm
; CHECK: ret void
define ptx_kernel void @proved(i64 %i) {
  %at = getelementptr <4 x float>, ptr addrspace(3) @tile, i64 %i
  store <4 x float> zeroinitializer, ptr addrspace(3) %at, align 16
  ret void
}

; The attribute is a claim, and the stride decides as much as the base.
; CHECK-LABEL: @rows(
; CHECK-DAG: asm "and.b32 $0, $1, 15;
; CHECK-DAG: asm "and.b32 $0, $1, 3;
; CHECK: br i1 {{.*}}, label %[[SLOW:.*]], label %aligned
; CHECK-NOT: asm
; CHECK: ret void
; CHECK: [[SLOW]]:
; CHECK: asm "and.b32 $0, $1, 15;
; CHECK-NOT: asm "and
; CHECK: call void @__cuplumb_fail
define ptx_kernel void @rows(ptr align 16 %base, i64 %stride) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %row = zext i32 %thread to i64
  %start = mul i64 %row, %stride
  %first = getelementptr float, ptr %base, i64 %start
  store <4 x float> zeroinitializer, ptr %first, align 16
  %second = getelementptr i8, ptr %first, i64 16
  store <4 x float> zeroinitializer, ptr %second, align 16
  ret void
}

declare ptr @somewhere()

; CHECK-LABEL: @hoisted(
; CHECK: loop.checks:
; CHECK: asm "and.b32 $0, $1, 7;
; CHECK: {{^}}loop:
; CHECK-NOT: asm
; CHECK: br i1 %more
define void @hoisted(ptr %end) {
entry:
  %start = call ptr @somewhere()
  br label %loop
loop:
  %at = phi ptr [ %start, %entry ], [ %next, %loop ]
  %next = getelementptr i8, ptr %at, i64 8
  store i64 0, ptr %next, align 8
  %more = icmp ne ptr %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The call may end the program first, so the check stays behind it.
; CHECK-LABEL: @not_hoisted(
; CHECK-NOT: asm
; CHECK: %other = call
; CHECK: asm "and.b32 $0, $1, 7;
define void @not_hoisted() {
entry:
  %at = call ptr @somewhere()
  br label %loop
loop:
  %other = call ptr @somewhere()
  store i64 0, ptr %at, align 8
  br label %loop
}

; CHECK-LABEL: @loaded(
; CHECK: %row = load
; CHECK: asm "and.b32 $0, $1, 3;
; CHECK: label %arrival
; CHECK: {{^}}then:
; CHECK-NEXT: store
define ptx_kernel void @loaded(ptr %table, i1 %wanted) {
  %row = load ptr, ptr %table, align 8
  br i1 %wanted, label %then, label %done
then:
  store i32 0, ptr %row, align 4
  br label %done
done:
  ret void
}

; Threads that had chosen different copies would wait at different barriers.
; CHECK-LABEL: @meets(
; CHECK-NOT: .slow
; CHECK: {{^}}}
define void @meets(ptr %at) {
  store i32 0, ptr %at, align 4
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  ret void
}

; CHECK-LABEL: @kinds(
; CHECK: asm "and.b32 $0, $1, 3;
; CHECK: atomicrmw
; CHECK: asm "and.b32 $0, $1, 7;
; CHECK: cmpxchg
; CHECK: select i1 {{.*}}, i64 0
; CHECK: asm "and.b32 $0, $1, 1;
; CHECK: asm "and.b32 $0, $1, 15;
; CHECK: @llvm.memcpy
define void @kinds(i64 %length) {
  %a = call ptr @somewhere()
  %old = atomicrmw add ptr %a, i32 1 monotonic, align 4
  %b = call ptr @somewhere()
  %pair = cmpxchg ptr %b, i64 0, i64 1 monotonic monotonic, align 8
  %c = call ptr @somewhere()
  %d = call ptr @somewhere()
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %c, ptr align 2 %d, i64 %length, i1 false)
  ret void
}

; No access needs more than 16, whatever it claims.
; CHECK-LABEL: @overaligned(
; CHECK: asm "and.b32 $0, $1, 15;
define void @overaligned(ptr %at) {
  store i32 0, ptr %at, align 64
  ret void
}
