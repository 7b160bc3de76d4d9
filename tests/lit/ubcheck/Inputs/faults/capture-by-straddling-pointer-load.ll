; expect: incorrect
; The result tells whether the upper half of the address of %p is zero.

define i1 @src(ptr  %p) {
  %s = alloca [2 x ptr]
  store ptr %p, ptr %s
  %t = getelementptr inbounds i8, ptr %s, i64 8
  store ptr null, ptr %t
  %m = getelementptr inbounds i8, ptr %s, i64 4
  %r = load ptr, ptr %m, align 4
  %c = icmp eq ptr %r, null
  ret i1 %c
}
define i1 @tgt(ptr captures(none) %p) {
  %s = alloca [2 x ptr]
  store ptr %p, ptr %s
  %t = getelementptr inbounds i8, ptr %s, i64 8
  store ptr null, ptr %t
  %m = getelementptr inbounds i8, ptr %s, i64 4
  %r = load ptr, ptr %m, align 4
  %c = icmp eq ptr %r, null
  ret i1 %c
}
