; What the oracle does not model is cut down as a whole module.
; RUN: rm -rf %t && mkdir %t && cd %t

; RUN: env MOCK_FAULT=assert MOCK_TRIGGER='atomicrmw a' ubreduce %s --opt mock-opt --passes dce
; RUN: FileCheck %s --implicit-check-not=invoke --implicit-check-not=@other --implicit-check-not=mul < reduced.ll
; RUN: ubreduce %s --test grep --test-arg=-q --test-arg 'atomicrmw a' -o tested.ll
; RUN: FileCheck %s --implicit-check-not=invoke --implicit-check-not=@other --implicit-check-not=mul < tested.ll
; CHECK: define i32 @guilty(
; CHECK: atomicrmw add ptr

; If what is left can be modelled, it is reduced to the end.
; RUN: env MOCK_FAULT=assert MOCK_TRIGGER='= mul' ubreduce %s --opt mock-opt --passes dce --report report
; RUN: FileCheck %s --check-prefix=MODELLED < report/reduced.ll
; MODELLED: = mul i8 0, 0

; RUN: %exits 1 ubreduce %s --test false
; RUN: %exits 2 ubreduce %s --test no-such-test

@counter = global i32 0

declare i32 @personality(...)

define i32 @other(i32 %x) noinline {
  ret i32 %x
}

define i32 @guilty(i32 %x) personality ptr @personality {
entry:
  %y = invoke i32 @other(i32 %x) to label %fine unwind label %caught

fine:
  %z = mul nsw i32 %y, 3
  %old = atomicrmw add ptr @counter, i32 %z seq_cst
  br label %done

caught:
  %pad = landingpad { ptr, i32 } cleanup
  br label %done

done:
  %r = phi i32 [ %old, %fine ], [ -1, %caught ]
  ret i32 %r
}
