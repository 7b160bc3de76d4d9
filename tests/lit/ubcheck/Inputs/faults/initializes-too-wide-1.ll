; expect: not-correct
; initializes has 64-bit bounds, and on return writes undef to each byte of the range that was not written. The target
; overwrites bytes that the source leaves alone.

target datalayout = "p:32:32"
define void @src(ptr %p)  {
e:
  store i32 0, ptr %p
  ret void
}
define void @tgt(ptr initializes((0,4294967300)) %p)  {
e:
  store i32 0, ptr %p
  ret void
}
