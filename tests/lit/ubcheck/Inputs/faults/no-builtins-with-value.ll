; expect: incorrect
; LLVM tests only that the attribute is there; the LangRef does not list it.
declare i32 @abs(i32)
define i32 @src() "no-builtins"="true" {
  %r = call i32 @abs(i32 -1)
  ret i32 %r
}
define i32 @tgt() "no-builtins"="true" {
  ret i32 1
}
