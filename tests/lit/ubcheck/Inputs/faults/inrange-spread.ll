; expect: not-correct
; the second pointer gains inrange; a caller that reads the next slot through it is undefined
@vt = constant [6 x ptr] zeroinitializer
define void @src(ptr %p, ptr %q) {
  store ptr getelementptr inbounds inrange(0,8) (i8, ptr @vt, i64 8), ptr %p
  store ptr getelementptr inbounds (i8, ptr @vt, i64 24), ptr %q
  ret void
}
define void @tgt(ptr %p, ptr %q) {
  store ptr getelementptr inbounds inrange(0,8) (i8, ptr @vt, i64 8), ptr %p
  store ptr getelementptr inbounds inrange(0,8) (i8, ptr @vt, i64 24), ptr %q
  ret void
}
