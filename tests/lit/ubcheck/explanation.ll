; RUN: %exits 1 ubcheck %s | FileCheck %s
; RUN: %exits 1 ubcheck --json %s | FileCheck %s --check-prefix=JSON

; CHECK:      @src: incorrect (poison)
; CHECK-NEXT: input
; CHECK-NEXT:   i32 %x = 2147483647
; CHECK-NEXT:   i1 %c = true
; CHECK-NEXT:   i32 %idle = 0  (does not matter)
; CHECK:      target
; CHECK-NEXT:   br i1 %c, label %then, label %else ; goes to %then
; CHECK-NEXT:   %r = add nsw i32 %x, 1 ; poison <- poison begins here
; CHECK:      With %x = 2147483647, %c = true, the source returns -2147483648, but the target returns poison.

; JSON: {"format":1,"file":"{{.*}}explanation.ll","function":"src","verdict":"incorrect","reason":"poison","method":"evaluate","needs_undef":false,"counterexample":{"inputs":[{"name":"%x","type":"i32","value":"2147483647","matters":true}
; JSON-SAME: "target":{"path":["%entry","%then"]

define i32 @src(i32 %x, i1 noundef %c, i32 %idle) {
  %sum = add i32 %x, 1
  %r = select i1 %c, i32 %sum, i32 0
  ret i32 %r
}

define i32 @tgt(i32 %x, i1 noundef %c, i32 %idle) {
entry:
  br i1 %c, label %then, label %else
then:
  %r = add nsw i32 %x, 1
  ret i32 %r
else:
  ret i32 0
}
