; expect: correct
; Each call writes only its own local.
declare i32 @f(ptr captures(none)) memory(argmem: readwrite) nounwind willreturn nosync
define i32 @src() {
  %a = alloca i32
  %b = alloca i32
  store i32 1, ptr %a
  store i32 2, ptr %b
  %x = call i32 @f(ptr %a)
  %y = call i32 @f(ptr %b)
  %r = sub i32 %x, %y
  ret i32 %r
}
define i32 @tgt() {
  %a = alloca i32
  %b = alloca i32
  store i32 1, ptr %a
  store i32 2, ptr %b
  %y = call i32 @f(ptr %b)
  %x = call i32 @f(ptr %a)
  %r = sub i32 %x, %y
  ret i32 %r
}
