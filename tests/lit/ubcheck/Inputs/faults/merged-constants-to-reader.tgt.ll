@a = internal constant i32 5
declare i32 @f(ptr captures(none)) memory(argmem: read) nounwind willreturn
define i32 @g() {
  %r = call i32 @f(ptr @a)
  ret i32 %r
}
