; expect: not-incorrect
; Memory model: a read is defined byte by byte, and the bytes that the target no longer stores are poison in the source, which any value refines.

define void @src(ptr %p)  {
e:
  store atomic <2 x i8> <i8 1,i8 poison>, ptr %p unordered, align 2
  ret void
}
define void @tgt(ptr %p)  {
e:
  store atomic i8 1, ptr %p unordered, align 2
  ret void
}
