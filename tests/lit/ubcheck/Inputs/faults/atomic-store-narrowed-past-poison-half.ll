; expect: not-incorrect
; Memory model: a read is defined byte by byte, and the bytes that the target no longer stores are poison in the source, which any value refines.

define void @src(ptr %p)  {
e:
  %v=insertelement <2 x i16> poison,i16 1,i32 0
  %w=bitcast <2 x i16> %v to <4 x i8>
  store atomic <4 x i8> %w,ptr %p monotonic,align 4
  ret void
}
define void @tgt(ptr %p)  {
e:
  store atomic i16 1,ptr %p monotonic,align 4
  ret void
}
