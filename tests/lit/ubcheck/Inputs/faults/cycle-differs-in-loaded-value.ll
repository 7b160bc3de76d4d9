; expect: correct
; The inner loop is entered twice with equal phis, but after two loads that differ.
define i8 @src() {
entry:
  %a = alloca [1 x i8]
  store i8 0, ptr %a
  br label %outer
outer:
  %v = load i8, ptr %a
  %first = icmp eq i8 %v, 0
  br i1 %first, label %set, label %inner
set:
  store i8 1, ptr %a
  br label %inner
inner:
  %i = phi i1 [ false, %outer ], [ false, %set ], [ true, %inner ]
  br i1 %i, label %latch, label %inner
latch:
  br i1 %first, label %outer, label %done
done:
  ret i8 7
}
define i8 @tgt() {
  ret i8 7
}
