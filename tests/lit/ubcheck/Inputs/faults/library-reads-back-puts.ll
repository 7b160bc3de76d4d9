; expect: not-correct
; writeonly lets a function read a location after writing it, so the library may read back the store. The target says that this call does not read it, so the read is poison or undefined.
declare i32 @puts(ptr)
define i32 @src(ptr writeonly %p)  {
e:
  store i16 49, ptr %p
  %v = call i32 @puts(ptr %p)
  ret i32 %v
}
define i32 @tgt(ptr writeonly %p)  {
e:
  store i16 49, ptr %p
  %v = call i32 @puts(ptr writeonly %p)
  ret i32 %v
}
