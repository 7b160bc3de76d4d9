; expect: not-correct
; The callee is any function, and may freeze poison anew in each call.
declare i32 @abs(i32) nobuiltin memory(none) nounwind willreturn
define i32 @src(i32 noundef %x) {
  %a = call i32 @abs(i32 %x)
  %b = call i32 @abs(i32 %x)
  call void @usei(i32 %b)
  %r = sub i32 %a, %a
  ret i32 %r
}
define i32 @tgt(i32 noundef %x) {
  %a = call i32 @abs(i32 %x)
  %b = call i32 @abs(i32 %x)
  call void @usei(i32 %b)
  %r = sub i32 %a, %b
  ret i32 %r
}
declare void @usei(i32)
