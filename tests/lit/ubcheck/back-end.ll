; Compiled code is run on the evaluator's inputs. Agreeing on those proves nothing, so it is only bounded.
; REQUIRES: x86-64
; RUN: %exits 3 ubcheck --llc llc %s | FileCheck %s
; RUN: %exits 3 ubcheck --llc llc --llc-arg=-O0 --llc-arg=-global-isel %s | FileCheck %s
; RUN: %if qemu-aarch64 %{ %exits 3 ubcheck --llc llc --triple aarch64 %s | FileCheck %s %}
; RUN: %if qemu-riscv64 %{ %exits 3 ubcheck --llc llc --triple riscv64 --llc-arg=-mattr=+v %s | FileCheck %s %}
; RUN: %if opt-15 %{ %exits 3 ubcheck --llc llc-15 --func narrow %s | FileCheck %s --check-prefix=OLD %}
; OLD: bounded

; Each way to go wrong is seen: a value, memory, a trap, and an endless loop.
; RUN: env MOCK_REPLACE='s/= udiv/= urem/' not ubcheck --llc mock-llc --func narrow %s | FileCheck %s --check-prefix=VALUE
; VALUE: In the compiled code, the result is
; RUN: env MOCK_REPLACE='s/store i16 %[a-z]*/store i16 %x/' not ubcheck --llc mock-llc --func stores %s | FileCheck %s --check-prefix=MEMORY
; MEMORY: The compiled code leaves 0x{{..}} at @memory
; RUN: env MOCK_REPLACE='s/or i8 %y, 1/or i8 %y, 0/' not ubcheck --llc mock-llc --func narrow %s | FileCheck %s --check-prefix=WRONG
; WRONG: incorrect
; RUN: env MOCK_REPLACE='s/icmp ult i8 %next, 5/icmp ule i8 %next, -1/' not ubcheck --llc mock-llc --func counts %s | FileCheck %s --check-prefix=ENDLESS
; ENDLESS: must return, but it runs on and on

; A frozen value is the same at each use.
; RUN: env MOCK_REPLACE='s/sub i8 %frozen, %frozen/sub i8 %frozen, %x/' not ubcheck --llc mock-llc --func freezes %s | FileCheck %s --check-prefix=WRONG

; Code that assumes longer vectors gets them, and an argument that relaxes floating point stops the code from being run.
; RUN: %if qemu-riscv64 %{ %exits 3 ubcheck --llc llc --triple riscv64 --llc-arg=-mattr=+v,+zvl512b %s | FileCheck %s %}
; RUN: %exits 2 ubcheck --llc llc --llc-arg=-fp-contract=fast %s 2>&1 | FileCheck %s --check-prefix=RELAXED
; RELAXED: -fp-contract=fast is not run
; RUN: %exits 3 ubcheck --llc llc --mcpu native --func narrow %s

; What is missing gets one line.
; RUN: %exits 2 ubcheck --llc opt %s 2>&1 | FileCheck %s --check-prefix=OPT
; OPT: opt: not an llc
; RUN: %exits 2 ubcheck --llc no-such-llc %s 2>&1 | FileCheck %s --check-prefix=MISSING
; MISSING: no-such-llc: no such program
; RUN: %exits 2 ubcheck --llc llc --mcpu bdver4 %s 2>&1 | FileCheck %s --check-prefix=CPU
; CPU: this machine lacks some features of bdver4
; RUN: %exits 2 env PATH=%bin %bin/ubcheck --llc %llvm/llc --triple aarch64 %s 2>&1 | FileCheck %s --check-prefix=EMULATOR
; EMULATOR: there is no qemu-aarch64 to run the compiled code with; install qemu-user

; CHECK: narrow{{.*}}bounded
define i8 @narrow(i8 %x, i8 %y) {
  %odd = or i8 %y, 1
  %r = udiv i8 %x, %odd
  ret i8 %r
}

; CHECK: stores{{.*}}bounded
define void @stores(ptr %p, i16 %x) {
  %old = load i16, ptr %p, align 1
  %value = add i16 %old, %x
  store i16 %value, ptr %p, align 1
  ret void
}

; CHECK: counts{{.*}}bounded
define i8 @counts(i8 %x) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %again = icmp ult i8 %next, 5
  br i1 %again, label %loop, label %done
done:
  ret i8 %next
}

; CHECK: freezes{{.*}}bounded
define i8 @freezes(i8 %x) {
  %wide = shl i8 %x, %x
  %frozen = freeze i8 %wide
  %r = sub i8 %frozen, %frozen
  ret i8 %r
}

; CHECK: lanes{{.*}}bounded
define <4 x float> @lanes(<4 x float> %x, <4 x float> %y) {
  %value = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %x, <4 x float> %y, <4 x float> %x)
  %r = shufflevector <4 x float> %value, <4 x float> %y, <4 x i32> <i32 0, i32 poison, i32 5, i32 3>
  ret <4 x float> %r
}

declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>)

; CHECK: wide{{.*}}bounded
define <16 x i32> @wide(<16 x i32> %x, <16 x i32> %y) {
  %r = mul <16 x i32> %x, %y
  ret <16 x i32> %r
}

; CHECK: reloads{{.*}}bounded
define i16 @reloads(ptr %p) {
  store volatile i16 7, ptr %p, align 1
  %r = load volatile i16, ptr %p, align 1
  ret i16 %r
}

; CHECK: never_defined{{.*}}unknown
define i8 @never_defined(i8 %x) {
  %r = udiv i8 %x, 0
  ret i8 %r
}

; CHECK: flushes{{.*}}unsupported
define float @flushes(float %x) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %r = fadd float %x, %x
  ret float %r
}

; CHECK: address{{.*}}unsupported
define i64 @address() {
  %p = alloca i8
  %r = ptrtoint ptr %p to i64
  ret i64 %r
}
