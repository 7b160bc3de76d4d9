; expect: not-correct
; The callee is any function, and may call back.
declare i32 @abs(i32) nobuiltin memory(none) nounwind willreturn
define i32 @src(i32 noundef %x) {
  %a = call i32 @abs(i32 %x)
  ret i32 %a
}
define i32 @tgt(i32 noundef %x) norecurse {
  %a = call i32 @abs(i32 %x)
  ret i32 %a
}
