; expect: correct
; A callee that reads equal constants, and sees no address, answers alike.
@a = internal constant i32 5
@b = internal constant i32 5
declare i32 @f(ptr captures(none)) memory(argmem: read) nounwind willreturn
define i32 @g() {
  %r = call i32 @f(ptr @b)
  ret i32 %r
}
