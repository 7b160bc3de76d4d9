; expect: not-correct
; writeonly lets a function read a location after writing it, so the library may read back the store. The target says that this call does not read it, so the read is poison or undefined.
@s = constant [3 x i8] c"%s\00"
declare i32 @printf(ptr, ...)
define i32 @src(ptr writeonly %p)  {
e:
  store i16 49, ptr %p
  %v = call i32 (ptr, ...) @printf(ptr @s, ptr captures(none) %p)
  ret i32 %v
}
define i32 @tgt(ptr writeonly %p)  {
e:
  store i16 49, ptr %p
  %v = call i32 (ptr, ...) @printf(ptr @s, ptr writeonly captures(none) %p)
  ret i32 %v
}
