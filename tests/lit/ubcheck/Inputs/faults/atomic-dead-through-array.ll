; expect: not-incorrect
; the value only goes to a dead local, so a racing plain load is harmless

define void @src(ptr %p) {
  %l = alloca [2 x i32]
  %a = load atomic i32, ptr %p unordered, align 4
  store i32 %a, ptr %l
  ret void
}
define void @tgt(ptr %p) {
  %a = load i32, ptr %p
  ret void
}
